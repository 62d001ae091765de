/** The bits of a pixel that are its colour: red lowest, as a word of RGBA bytes has them. */
export const RGB = 0xff_ffff;

/** Whether a pixel's alpha is over half. That is its word's sign. */
export const isVisible = (pixel: number): boolean => pixel < 0;

/** The side of a square that counts as a flat area if it is all one colour. Few gradients have bands so wide. */
const FLAT_SIDE = 8;

function isFlat(pixels: Int32Array, corner: number, width: number): boolean {
  for (let y = FLAT_SIDE - 1; y >= 0; y--)
    for (let x = FLAT_SIDE - 1; x >= 0; x--) if (pixels[corner + y * width + x] !== pixels[corner]) return false;
  return true;
}

/** How much there is of each exact colour in some frames. */
export class Histogram {
  /** The pixels of each colour. The system gives memory only to the pages that are written. */
  readonly counts = new Uint32Array(RGB + 1);
  /** The flat squares of each colour that has any. */
  readonly flats = new Map<number, number>();
  hasTransparency = false;
  private seen = new Int32Array(1024);
  private distinct = 0;

  /** Each colour that is visible somewhere. */
  get colours(): Int32Array {
    return this.seen.subarray(0, this.distinct);
  }

  add(pixels: Int32Array, width: number): void {
    const { counts, flats } = this;
    for (let start = 0, end = 0; start < pixels.length; start = end) {
      const pixel = pixels[start];
      while (end < pixels.length && pixels[end] === pixel) end++;
      if (isVisible(pixel)) {
        if (counts[pixel & RGB] === 0) this.note(pixel & RGB);
        counts[pixel & RGB] = Math.min(counts[pixel & RGB] + end - start, 0xffff_ffff);
      } else this.hasTransparency = true;
    }
    for (let y = 0; (y + FLAT_SIDE) * width <= pixels.length; y += FLAT_SIDE) {
      for (let x = 0; x + FLAT_SIDE <= width; x += FLAT_SIDE) {
        const pixel = pixels[y * width + x];
        if (isVisible(pixel) && isFlat(pixels, y * width + x, width))
          flats.set(pixel & RGB, (flats.get(pixel & RGB) ?? 0) + 1);
      }
    }
  }

  private note(colour: number): void {
    if (this.distinct === this.seen.length) {
      const longer = new Int32Array(2 * this.distinct);
      longer.set(this.seen);
      this.seen = longer;
    }
    this.seen[this.distinct++] = colour;
  }
}
