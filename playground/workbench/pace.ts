import type { PictureLike, Region } from "isoshade";
import { costOf } from "../../src/dsl/passes/cost.js";
import { toPicture } from "../../src/dsl/picture/discard.js";

/** A draw should take about this long, and its size is left alone within a factor of two. */
const MILLISECONDS = 100;

/** The rest between tiles, in which the page is painted, and the worker hears if the frame is overtaken. */
const REST_MILLISECONDS = 16;

/** A driver shades blocks of pixels, so a thinner tile would be no quicker. */
const LEAST_SIDE = 4;

/** How much of one picture to draw at a time: a guess from its steps, mended by the time that each draw takes. */
export class Pace {
  /** The most that the next draw should cover. */
  pixels: number;
  /** What `pixels` was before any draw was timed. */
  readonly guess: number;
  private isCompiled = false;

  constructor(picture: PictureLike, steps: number) {
    const { work } = costOf({ params: [], results: [toPicture("The picture", picture).flattened.node] });
    this.pixels = this.guess = steps / Math.max(work, 1);
  }

  /** Runs a draw of so many pixels, and learns from it. The first one's time is mostly the compiler's. */
  time<T>(pixels: number, draw: () => T): T {
    const start = performance.now();
    const result = draw();
    const spare = MILLISECONDS / (performance.now() - start);
    if (spare > 2) this.pixels = Math.max(this.pixels, pixels * Math.min(spare, 4));
    // On a busy machine even the smallest draw is slow, so there is a floor.
    else if (spare < 0.5 && this.isCompiled) this.pixels = Math.max(pixels * spare, this.guess / 64);
    this.isCompiled = true;
    return result;
  }

  /** Covers an image, each tile at the pace of the moment. */
  async *tiles(width: number, height: number): AsyncGenerator<Region> {
    // A guess can be far out, and if there are to be several tiles, two more cost little.
    if (!this.isCompiled && this.pixels < width * height) this.pixels /= 16;
    const sideFor = (other: number, left: number): number =>
      Math.min(Math.max(Math.floor(this.pixels / other), LEAST_SIDE), left);
    for (let y = 0, rows = 0; y < height; y += rows) {
      rows = sideFor(width, height - y);
      for (let x = 0, columns = 0; x < width; x += columns) {
        if (x + y > 0) await new Promise((done) => setTimeout(done, REST_MILLISECONDS));
        columns = sideFor(rows, width - x);
        yield { x, y, width: columns, height: rows };
      }
    }
  }
}
