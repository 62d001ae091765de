import type { Region } from "../runtime/image.js";

/** The box around the pixels in which two images differ. */
export class Box {
  private left = Infinity;
  private top = Infinity;
  private right = -1;
  private bottom = -1;

  /** Compares a row of each, from the top down. */
  addChanges(before: Uint8Array, after: Uint8Array, y: number, pixelBytes: number): void {
    let [first, last] = [0, after.length - 1];
    while (first <= last && before[first] === after[first]) first++;
    if (first > last) return;
    while (before[last] === after[last]) last--;
    this.left = Math.min(this.left, Math.floor(first / pixelBytes));
    this.right = Math.max(this.right, Math.floor(last / pixelBytes));
    this.top = Math.min(this.top, y);
    this.bottom = y;
  }

  /** With no change it is one pixel, since a frame cannot be empty. */
  get region(): Region {
    const { left, top, right, bottom } = this;
    if (right < 0) return { x: 0, y: 0, width: 1, height: 1 };
    return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
  }
}
