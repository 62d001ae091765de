import type { Region } from "../runtime/image.js";

/** The box around the pixels in which two images differ. */
export class Box {
  private left = Infinity;
  private top = Infinity;
  private right = -1;
  private bottom = -1;

  constructor(private readonly width: number) {}

  /** Compares some rows of each image, of which the first is row `top`. */
  addChanges(before: Uint8Array, after: Uint8Array, top: number, pixelBytes: number): this {
    const rowBytes = this.width * pixelBytes;
    for (let start = 0, y = top; start < after.length; start += rowBytes, y++) {
      let first = start;
      let last = start + rowBytes - 1;
      while (first <= last && before[first] === after[first]) first++;
      if (first > last) continue;
      while (before[last] === after[last]) last--;
      this.left = Math.min(this.left, Math.floor((first - start) / pixelBytes));
      this.right = Math.max(this.right, Math.floor((last - start) / pixelBytes));
      this.top = Math.min(this.top, y);
      this.bottom = y;
    }
    return this;
  }

  /** With no change it is one pixel, since a frame cannot be empty. */
  get region(): Region {
    const { left, top, right, bottom } = this;
    if (right < 0) return { x: 0, y: 0, width: 1, height: 1 };
    return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
  }
}
