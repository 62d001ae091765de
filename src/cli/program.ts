import { createRequire } from "node:module";
import { Command, Option } from "@commander-js/extra-typings";
import { LIMITS } from "../dsl/validate/limits.js";
import { FILE_LIMITS } from "../formats/index.js";
import { TARGETS } from "../index.js";
import { APIS } from "../verify/report.js";
import {
  parseDepth,
  parseImagePath,
  parseLevelList,
  parseOutput,
  parsePair,
  parsePositive,
  parseSeconds,
  parseSize,
  parseSpread,
  wholeFrom,
} from "./arguments.js";
import { exportFile } from "./export.js";
import { anyOf, EXTENSIONS, kindOf } from "./kinds.js";
import type { Run } from "./load.js";
import { preview } from "./preview.js";
import { renderFile } from "./render.js";
import { verifyInBrowser } from "./verify.js";
import { keepRunning } from "./watch.js";
import { writeCases } from "./write-cases.js";

export const program = new Command("isoshade")
  .description("Render procedural pictures, and export them as shaders.")
  .version(createRequire(import.meta.url)("../../package.json").version)
  .showHelpAfterError("(add --help for the options)");

const commandOnFile = (name: string, description: string) =>
  program
    .command(name)
    .description(description)
    .argument("<file>", "a .ts or .js file whose default export is a picture")
    .option("-p, --param <name=value>", "a number, x,y, a colour, true or false; may be repeated", parsePair);

const TEXTURE = ["--texture <name=image>", "an image for a texture; may be repeated", parsePair] as const;
const WATCH = ["-w, --watch", "do it again whenever the file, or one that it imports or reads, is saved"] as const;

/** Runs a job that gives the path that it wrote, once or for as long as it is to watch. */
async function runJob(isWatching: boolean | undefined, job: (run: Run) => Promise<string | undefined>): Promise<void> {
  if (!isWatching) return void (await job({}));
  keepRunning(async (run) => console.error(`Wrote ${(await job(run)) ?? "the shader"}. Watching for changes.`));
}

commandOnFile("render", "draw a picture on the CPU, as an image, an animation, a sprite sheet or an SVG")
  .option(
    "-o, --output <image>",
    `a name that ends in ${anyOf(EXTENSIONS)} (default: the file's, with .png)`,
    parseImagePath,
  )
  .addOption(
    new Option("-s, --size <WxH>", "of one frame, in pixels; for an SVG also in mm, cm or in, as in 210x297mm")
      .argParser(parseSize)
      .default({ width: 512, height: 512 }, "512x512"),
  )
  .option("--time <seconds>", "the value of time, or its first value", parseSeconds, 0)
  .option(
    "--frames <count>",
    "how many (default: one loop of the picture's cycles); PNGs and SVGs are numbered in place of #### in the name",
    wholeFrom(1, FILE_LIMITS.frames),
  )
  .option("--fps <rate>", "frames a second (default: 30)", parsePositive)
  .option("--sheet", "lay the frames out side by side in one PNG")
  .option(
    "--columns <count>",
    "the frames in a row of a sheet (default: nearly a square)",
    wholeFrom(1, LIMITS.textureSide),
  )
  .option("--depth <bits>", "8 or 16 in each channel (default: 8)", parseDepth)
  .option("--no-bleed", "keep the colour of transparent pixels, as for data packed in RGBA")
  .option(
    "--distance [pixels]",
    "write the distance to the shapes, for an SDF material (default spread: 8)",
    parseSpread,
  )
  .option("--levels <list>", "in an SVG, trace a float at these values: 0.2,0.5 or FIRST:LAST:STEP", parseLevelList)
  .option("--tolerance <length>", "how far an SVG's curves may stray (default: 0.1 pixels, or 0.026 mm)", parsePositive)
  .option("--workers <count>", "threads (default: one for each core)", wholeFrom(0, 1024))
  .option(...TEXTURE)
  .option(...WATCH)
  .action((file, flags) => {
    // No save could mend the flags, so they are checked before any watching starts.
    const kind = kindOf(flags);
    return runJob(flags.watch, (run) => renderFile(file, kind, flags, run));
  });

commandOnFile("export", "write a picture as a shader, or a fn or a list of them as GLSL or WGSL functions")
  .option("-o, --output <file>", "where to write it (default: standard output)", parseOutput)
  .addOption(
    new Option(
      "-t, --target <name>",
      "the host (default: webgl2, or that of a .wgsl, .gdshader, .shader or .effect file); a fn takes function, its default, or wgsl or tsl",
    ).choices(TARGETS),
  )
  .addOption(
    new Option("--precision <name>", "default: exact for webgl2, wgsl, function and a fn, else native").choices([
      "exact",
      "native",
    ] as const),
  )
  .addOption(
    new Option("--alpha <name>", "default: what the host expects").choices(["straight", "premultiplied"] as const),
  )
  .option("--prefix <name>", "for the targets function and tsl, or a fn: what starts each global name")
  .addOption(new Option("--glsl <version>", "for the target function (default: 300)").choices(["100", "300"] as const))
  .option("--group <number>", "for the target wgsl: its bind group (default: 0, or 1 for a fn)", wholeFrom(0, 3))
  .option("--no-state", "ignore the file's export of render state")
  .option("--vertex <file>", "also write the vertex shader, for a host that keeps it in a file apart", parseOutput)
  .option(...WATCH)
  .action((file, flags) => runJob(flags.watch, (run) => exportFile(file, flags, run)));

commandOnFile("preview", "show a picture in the browser, and again at each save")
  .option("--port <number>", "on 127.0.0.1 (default: any that is free)", wholeFrom(0, 65_535))
  .option(...TEXTURE)
  .action(preview);

program
  .command("verify")
  .description("check that this machine's GPU gives the CPU's floats and bytes, in WebGL and any WebGPU")
  .addOption(new Option("--api <name>", "check only this one").choices(APIS).conflicts("write"))
  .option("--manual", "print an address to open in any browser, rather than start Chrome")
  .option("--write <folder>", "write the cases as GLSL files, for a checker with no browser")
  .action(async ({ manual = false, write, api }) => {
    if (write !== undefined) await writeCases(write);
    else if (!(await verifyInBrowser(manual, api))) process.exitCode = 1;
  });
