import type { RenderOptions } from "isoshade";

/** While the view moves, a frame should take about this long. */
const MILLISECONDS = 70;

/** With fewer than this a scene is hard to make out. */
const FEWEST_PIXELS = 64 * 64;

/** The same frame, with pixels that are `coarseness` times as wide. */
export function coarsened<Options extends RenderOptions>(options: Options, coarseness: number): Options {
  const [width, height] = [options.width, options.height].map((side) => Math.ceil(side / coarseness));
  return { ...options, width, height, mouse: options.mouse?.map((place) => place / coarseness) };
}

/** Dynamic resolution: how coarse a frame must be to keep up with a drag, by the time that the last one took. */
export class Resolution {
  private pixels = FEWEST_PIXELS;

  /** A whole number, so that the picture does not shimmer with each change of pace. */
  coarsenessFor({ width, height }: RenderOptions): number {
    return Math.max(Math.round(Math.sqrt((width * height) / this.pixels)), 1);
  }

  learn({ width, height }: RenderOptions, milliseconds: number): void {
    this.pixels = Math.max(width * height * Math.min(MILLISECONDS / milliseconds, 4), FEWEST_PIXELS);
  }
}
