import { lstatSync } from "node:fs";
import { join, parse } from "node:path";
import { encodeFile, type Format, planFile, planTimeline, sheetCall } from "../formats/index.js";
import { deserialize, distanceMap, needsOf, type PictureLike, serialize } from "../index.js";
import { isFolder, replaceFile } from "../node/files.js";
import { type JobOptions, planJob } from "../node/job.js";
import { isSigned } from "../node/signed.js";
import { paramsOf } from "./arguments.js";
import { isNumbered, isOneMoment, type Kind, type RenderFlags } from "./kinds.js";
import { loadSource, type Run } from "./load.js";
import { checkOutputs } from "./outputs.js";
import { withProgress } from "./progress.js";
import { traceInThread } from "./trace.js";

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

const oneFile =
  (format: Format): Planner =>
  (path, picture, { size: { width, height }, time, frames, fps, columns, depth, bleed }) => {
    const rate = format === "png" ? undefined : fps;
    const plan = planFile(
      "render",
      { format, width, height, time, frames, fps: rate, columns, depth, bleed },
      needsOf(picture),
    );
    return {
      paths: [path],
      write: (options) =>
        planJob("render", picture, { ...options, depth }).run(plan, (nextFrame) =>
          replaceFile(path, encodeFile(plan, nextFrame)),
        ),
      note: plan.sheet && `Read it back with ${sheetCall(parse(path).name, plan.sheet)}`,
    };
  };

const sequence: Planner = (pattern, picture, { size: { width, height }, time, frames, fps, depth, bleed }) => {
  const needs = needsOf(picture);
  const still = planFile("render", { format: "png", width, height, depth, bleed }, needs);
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

const drawings: Planner = (pattern, picture, flags) => {
  const { size, time, frames, fps, levels, tolerance } = flags;
  const { times } = isNumbered(flags)
    ? planTimeline("render", { time, frames, fps }, needsOf(picture))
    : { times: [time] };
  const paths = isNumbered(flags) ? times.map((_, at) => framePath(pattern, at, times.length)) : [pattern];
  const [width, height] = [size.width, size.height].map((side) =>
    size.unit ? (`${side}${size.unit}` as const) : side,
  );
  async function write({ params, textures, signal, onProgress }: JobOptions): Promise<void> {
    const options = { width, height, levels, tolerance, params, textures };
    let at = 0;
    for await (const text of traceInThread({ graph: serialize(picture), times, options }, onProgress, signal))
      await replaceFile(paths[at++], text);
  }
  return { paths, write };
};

const PLANNERS: Readonly<Record<Kind, Planner>> = {
  still: oneFile("png"),
  sequence,
  sheet: oneFile("sheet"),
  gif: oneFile("gif"),
  apng: oneFile("apng"),
  svg: drawings,
};

/** Draws a file's picture as one file or a sequence. It gives the path of the last. */
export async function renderFile(file: string, kind: Kind, flags: RenderFlags, run: Run): Promise<string> {
  const {
    size: { width, height },
    time,
    distance,
    workers,
    param,
    texture,
    output: given = "./",
  } = flags;
  const output = isFolder(given) ? join(given, `${parse(file).name}.png`) : given;
  const { graph, textures, files } = await loadSource(file, texture, {
    ...run,
    takesShape: kind === "svg" || Boolean(distance),
  });
  const source = deserialize(graph);
  const picture = distance ? distanceMap(source, distance === true ? {} : { spread: distance }) : source;
  const { paths, write, note } = PLANNERS[kind](output, picture, flags);
  checkOutputs(paths, files);
  // Only a name that the user chose is leave to replace what is there.
  const foreign =
    isFolder(given) && paths.find((path) => lstatSync(path, { throwIfNoEntry: false }) && !isSigned(path));
  if (foreign) {
    throw new Error(
      `${foreign} is there already, and is not a render of isoshade's. Choose another name with -o, or replace it with -o ${output}.`,
    );
  }
  const options = { width, height, time, params: paramsOf(param), textures, workers, signal: run.signal };
  await withProgress((onProgress) => write({ ...options, onProgress }));
  if (note) console.error(note);
  if (flags.fps !== undefined && isOneMoment(kind, flags))
    console.error(
      "--fps has no effect on one image. For an animation, add --frames, or end the name in .gif or .apng.",
    );
  return paths[paths.length - 1];
}
