import { indices } from "../collections.js";
import { checkWhole } from "../dsl/validate/check.js";
import { LIMITS } from "../dsl/validate/limits.js";
import type { Timeline } from "./timeline.js";

/** How the frames of a sprite sheet lie. */
export interface Grid {
  readonly columns: number;
  readonly rows: number;
  /** The whole sheet's, in pixels. */
  readonly width: number;
  readonly height: number;
  /** What `texture(name).sheet` takes to read it back. */
  readonly options: { readonly frameSize: [number, number]; readonly frames: number; readonly rate: number };
}

/** A grid with no empty cells may be this much further from a square than one with some. */
const FULL_GRID_BONUS = 2.5;

/** Lays frames of a size out in so many columns, or else in nearly a square. */
export function planGrid(
  caller: string,
  width: number,
  height: number,
  { times, fps }: Timeline,
  given?: number,
): Grid {
  const [frames, side] = [times.length, LIMITS.textureSide];
  function gridOf(columns: number): Grid {
    const rows = Math.ceil(frames / columns);
    const options: Grid["options"] = { frameSize: [width, height], frames, rate: fps };
    return { columns, rows, width: columns * width, height: rows * height, options };
  }
  const fits = (grid: Grid): boolean => Math.max(grid.width, grid.height) <= side;
  const costOf = (grid: Grid): number =>
    Math.max(grid.width / grid.height, grid.height / grid.width) * (frames % grid.columns ? FULL_GRID_BONUS : 1);

  const asked = given === undefined ? undefined : gridOf(checkWhole(`${caller}: columns`, given, 1, side));
  const possible = indices(Math.min(frames, side))
    .map((at) => gridOf(at + 1))
    .filter(fits);
  if (possible.length === 0) {
    throw new RangeError(
      `${caller}: ${frames} ${frames === 1 ? "frame" : "frames"} of ${width}×${height} cannot fit in a texture, which has at most ${side} pixels a side. Use a smaller size or fewer frames.`,
    );
  }
  const best = possible.reduce((held, grid) => (costOf(grid) <= costOf(held) ? grid : held));
  if (!asked || fits(asked)) return asked ?? best;
  throw new RangeError(
    `${caller}: the sheet would be ${asked.width}×${asked.height}, but a texture has at most ${side} pixels a side. It fits in ${best.columns} columns.`,
  );
}

/** The code that reads a sheet back from the texture of this name. */
export function sheetCall(name: string, { options: { frameSize, frames, rate } }: Grid): string {
  const options = `frameSize: [${frameSize.join(", ")}], frames: ${frames}, rate: ${Number(rate.toPrecision(9))}`;
  return `texture(${JSON.stringify(name)}).sheet({ ${options} })`;
}
