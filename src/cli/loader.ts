import { existsSync, readFileSync } from "node:fs";
import { Session } from "node:inspector";
import { createRequire } from "node:module";
import { isAbsolute, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parentPort, workerData } from "node:worker_threads";
import { createJiti } from "jiti";
import { isRecord, reject } from "../dsl/check.js";
import { checkPixels } from "../dsl/image.js";
import { toPicture } from "../dsl/picture.js";
import * as isoshade from "../index.js";
import * as isoshadeNode from "../node/index.js";
import { PNG_READS } from "../node/png.js";
import { describeFailure } from "./failure.js";
import { isUsersFile } from "./sources.js";

// Runs a user's file, in a thread of its own: nothing else makes Node forget the modules that it has loaded.

/** What a user's file exports. */
export interface Exported {
  readonly graph: isoshade.Serialized;
  readonly textures: Readonly<Record<string, isoshade.Pixels>>;
  readonly state?: isoshade.RenderState;
}

/** `files` are the user's own that were run or read. */
export type Outcome = { readonly files: readonly string[] } & ({ readonly failure: string } | Exported);

const { file, tracksFiles } = workerData as { file: string; tracksFiles: boolean };
const scripts: string[] = [];

const isUsers = (path: string): boolean => isAbsolute(path) && isUsersFile(path) && existsSync(path);

/** Each path is posted at once, since the run may never end. */
function note(path: string): void {
  scripts.push(path);
  if (isUsers(path)) parentPort?.postMessage(path);
}

PNG_READS.subscribe((path) => note(path as string));

// Only the debugger hears of every script, whether Node or jiti loads it.
if (tracksFiles) {
  const session = new Session();
  session.connect();
  for (const event of ["Debugger.scriptParsed", "Debugger.scriptFailedToParse"])
    session.on(event, ({ params: { url } }) => note(url.startsWith("file:") ? fileURLToPath(url) : url));
  session.post("Debugger.enable");
}

async function run(): Promise<Exported> {
  const jiti = createJiti(resolve(file), {
    fsCache: false,
    interopDefault: false,
    tsconfigPaths: true,
    virtualModules: { isoshade, "isoshade/node": isoshadeNode },
  });
  type Module = { default?: isoshade.PictureLike & Module } & Partial<Exported>;
  // jiti knows an extension only in lower case.
  const filename = resolve(file).replace(/\.\w+$/, (extension) => extension.toLowerCase());
  const loaded = (await (filename === resolve(file)
    ? jiti.import(filename)
    : jiti.evalModule(readFileSync(file, "utf8"), { filename, async: true, forceTranspile: true }))) as Module;
  // In CommonJS, the default export is the whole of module.exports.
  const exported = loaded?.default?.default === undefined ? loaded : loaded.default;
  if (exported?.default === undefined)
    throw new Error(`${file} has no default export. End it with: export default picture;`);
  toPicture(`The default export of ${file}`, exported.default);
  const { textures = {}, state } = exported;
  if (!isRecord(textures)) reject(`The export "textures" of ${file}`, "an object of images by name", textures);
  const images = Object.entries(textures).map(([name, image]) => [
    name,
    checkPixels(`${file}: texture "${name}"`, image),
  ]);
  return { graph: isoshade.serialize(exported.default), textures: Object.fromEntries(images), state };
}

const outcome = await run().catch((error) => ({ failure: describeFailure(error) }));
const loaded = [...scripts, ...Object.keys(createRequire(import.meta.url).cache)];
const files = loaded.filter(isUsers);
parentPort?.postMessage({ ...outcome, files } satisfies Outcome);
// Exiting, unlike being stopped, lets what the file logged get out first.
process.exit();
