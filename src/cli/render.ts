import { lstatSync } from "node:fs";
import { join, parse } from "node:path";
import { encodeFile, type Format, type Grid, planFile, planTimeline } from "../formats/index.js";
import { deserialize, needsOf, type PictureLike } from "../index.js";
import { isFolder, replaceFile } from "../node/files.js";
import { type JobOptions, planJob } from "../node/job.js";
import { isSigned } from "../node/signed.js";
import { paramsOf } from "./arguments.js";
import type { Kind, RenderFlags } from "./kinds.js";
import { loadSource, type Run } from "./load.js";
import { checkOutputs } from "./outputs.js";
import { withProgress } from "./progress.js";

/** The files that a run is about to write. */
interface Output {
  readonly paths: readonly string[];
  write(options: JobOptions): Promise<void>;
  /** What to tell the user afterwards. */
  readonly note?: string;
}

/** Settles the output of one kind, and throws if it cannot be made. It draws nothing. */
type Planner = (path: string, picture: PictureLike, flags: RenderFlags) => Output;

/** The frame's number goes in place of the last run of # in the name, or else before the extension. */
function framePath(output: string, frame: number, frames: number): string {
  const { dir, name, ext } = parse(output);
  const pattern = name.includes("#") ? name : `${name}-${"#".repeat(Math.max(4, String(frames - 1).length))}`;
  return join(dir, pattern.replace(/#+(?!.*#)/, (run) => String(frame).padStart(run.length, "0")) + (ext || ".png"));
}

function sheetCall(path: string, { options: { frameSize, frames, rate } }: Grid): string {
  const name = JSON.stringify(parse(path).name);
  return `texture(${name}).sheet({ frameSize: [${frameSize.join(", ")}], frames: ${frames}, rate: ${Number(rate.toPrecision(9))} })`;
}

const oneFile =
  (format: Format): Planner =>
  (path, picture, { size, time, frames, fps, columns, depth, bleed }) => {
    const plan = planFile("render", { format, ...size, time, frames, fps, columns, depth, bleed }, needsOf(picture));
    return {
      paths: [path],
      write: (options) =>
        planJob("render", picture, { ...options, depth }).run(plan, (nextFrame) =>
          replaceFile(path, encodeFile(plan, nextFrame)),
        ),
      note: plan.sheet && `Read it back with ${sheetCall(path, plan.sheet)}`,
    };
  };

const sequence: Planner = (pattern, picture, { size, time, frames, fps, depth, bleed }) => {
  const needs = needsOf(picture);
  const still = planFile("render", { format: "png", ...size, depth, bleed }, needs);
  const { times } = planTimeline("render", { time, frames, fps }, needs);
  const paths = times.map((_, at) => framePath(pattern, at, times.length));
  return {
    paths,
    // As one job, its threads run on from one file into the next.
    write: (options) =>
      planJob("render", picture, { ...options, depth }).run({ times, passes: 1 }, async (nextFrame) => {
        for (const path of paths) await replaceFile(path, encodeFile(still, nextFrame));
      }),
  };
};

const PLANNERS: Readonly<Record<Kind, Planner>> = {
  still: oneFile("png"),
  sequence,
  sheet: oneFile("sheet"),
  gif: oneFile("gif"),
  apng: oneFile("apng"),
};

/** Draws a file's picture as one file or a sequence. It gives the path of the last. */
export async function renderFile(file: string, kind: Kind, flags: RenderFlags, run: Run): Promise<string> {
  const { size, time, workers, param, texture, output: given = "./" } = flags;
  const output = isFolder(given) ? join(given, `${parse(file).name}.png`) : given;
  const { graph, textures, files } = await loadSource(file, texture, run);
  const { paths, write, note } = PLANNERS[kind](output, deserialize(graph), flags);
  checkOutputs(paths, files);
  // Only a name that the user chose is leave to replace what is there.
  const foreign =
    isFolder(given) && paths.find((path) => lstatSync(path, { throwIfNoEntry: false }) && !isSigned(path));
  if (foreign) {
    throw new Error(
      `${foreign} is there already, and is not a render of isoshade's. Choose another name with -o, or replace it with -o ${output}.`,
    );
  }
  const options = { ...size, time, params: paramsOf(param), textures, workers, signal: run.signal };
  await withProgress((onProgress) => write({ ...options, onProgress }));
  if (note) console.error(note);
  return paths[paths.length - 1];
}
