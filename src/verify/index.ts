import { toPicture } from "../dsl/picture/discard.js";
import { checkOptions } from "../dsl/validate/check.js";
import { bake, render } from "../index.js";
import { ContextLostError, type Renderer } from "../regl/index.js";
import { type Case, conformanceCases, type PictureModule } from "./cases.js";
import { Driver } from "./driver.js";
import type { Difference, Report } from "./report.js";

export type { PictureModule } from "./cases.js";

export { type Difference, describeReport, type Report } from "./report.js";

/** What else to check, and how to follow along. */
export interface VerifyOptions {
  /** More pictures to check, by name. */
  readonly pictures?: Readonly<Record<string, PictureModule>>;
  /** Called after each case. */
  readonly onProgress?: (done: number, total: number) => void;
  /** Stops the run, which then rejects. */
  readonly signal?: AbortSignal;
}

function compare(renderer: Renderer, { picture: source, options }: Case): string | undefined {
  const picture = toPicture("verify: a picture", source);

  try {
    for (const [kind, gpu, cpu] of [
      ["float", renderer.bake(picture, options).data, bake(picture, options).data],
      ["byte", renderer.read(picture, options).data, render(picture, options).data],
    ] as const) {
      const at = gpu.findIndex((value, index) => value !== cpu[index]);
      const pixel = `${(at >> 2) % options.width}, ${Math.floor(at / 4 / options.width)}`;
      if (at >= 0)
        return `the ${kind} of ${"rgba"[at & 3]} at pixel (${pixel}) is ${gpu[at]} on the GPU and ${cpu[at]} on the CPU`;
    }
    return undefined;
  } catch (error) {
    if (error instanceof ContextLostError) throw error;
    return (error as Error).message;
  } finally {
    renderer.release(picture);
  }
}

/**
 * Checks, in a browser, that this machine's GPU gives the CPU's floats and bytes for a fixed set of cases. A case that
 * loses the context is run again, and the promise rejects if that keeps happening.
 */
export async function verify(options: VerifyOptions = {}): Promise<Report> {
  const { pictures, onProgress, signal } = checkOptions("verify", options, ["pictures", "onProgress", "signal"]);
  const driver = new Driver();
  try {
    const cases = conformanceCases(pictures);
    const differences: Difference[] = [];
    for (const [at, each] of cases.entries()) {
      signal?.throwIfAborted();
      const detail = await driver.run(each.name, (renderer) => compare(renderer, each));
      if (detail) differences.push({ name: each.name, detail });
      onProgress?.(at + 1, cases.length);
    }
    return { driver: driver.name, cases: cases.length, differences };
  } finally {
    driver.close();
  }
}
