import { readFileSync, realpathSync, statSync } from "node:fs";
import { Session } from "node:inspector";
import { isAbsolute, parse, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parentPort, workerData } from "node:worker_threads";
import { createJiti } from "jiti";
import { isFn } from "../dsl/expression/fn.js";
import { isShape } from "../dsl/library/sdf/shape.js";
import { toPicture } from "../dsl/picture/discard.js";
import { isRecord, reject } from "../dsl/validate/check.js";
import * as isoshade from "../index.js";
import { NEW_PARTIALS } from "../node/partial-files.js";
import { checkTexture, type Texels } from "../runtime/texture.js";
import { withConstantNames } from "../sources/constant-names.js";
import { installNamingHook } from "../sources/naming-hook.js";
import { ENTRIES } from "./entries.js";
import { describeFailure } from "./failure.js";
import { onFileAccess, overlayFiles } from "./reads.js";
import { isUsersFile } from "./sources.js";

// Runs a user's file, in a thread of its own: nothing else makes Node forget the modules that it has loaded.

/** What a user's file exports. */
export interface Exported {
  readonly graph: isoshade.Serialized;
  /** Floats are packed by now, so any message that carries bytes carries them whole. */
  readonly textures: Readonly<Record<string, Texels>>;
  readonly state?: isoshade.RenderState;
}

/** An export, and the texture that it needs if its tables are long. */
export interface Shader {
  readonly text: string;
  readonly data?: isoshade.DataTexture;
}

/** What a run is for. With `shader` it gives a `Shader`, and otherwise `Exported`. */
export interface Job {
  readonly file: string;
  readonly tracksFiles: boolean;
  /** Files to read in place of any of the same name. */
  readonly dropped?: ReadonlyMap<string, Uint8Array>;
  /** A bare shape will do, and counts as filled with black. */
  readonly takesShape?: boolean;
  readonly shader?: isoshade.GLSLOptions & { readonly keepsState: boolean };
}

export type Outcome<R = Exported | Shader> = { readonly failure: string } | { readonly result: R };

/** A file of the user's that was run or read, one that was not there, or one that is half written. */
export interface Note {
  readonly kind: "read" | "missing" | "partial";
  readonly path: string;
}

const { file, tracksFiles, dropped, takesShape, shader } = workerData as Job;

/** Each is posted at once, since the run may never end. */
const post = (kind: Note["kind"], path: string): void => parentPort?.postMessage({ kind, path } satisfies Note);

const SCRIPT = /\.([cm]?)j(sx?)$/;

// An import would follow the wrapping below, and so call itself.
const lookUp = statSync;

function note(path: string, isRead: boolean): void {
  try {
    if (lookUp(path).isFile() && isRead && isUsersFile(path)) post("read", path);
  } catch {
    post("missing", path);
    // TypeScript imports b.ts as "./b.js", and the loader looks for that twin where nothing can listen.
    if (SCRIPT.test(path)) post("missing", path.replace(SCRIPT, ".$1t$2"));
  }
}

onFileAccess(
  (path) => note(path, true),
  (path) => tracksFiles && note(path, false),
);
if (dropped) overlayFiles(dropped);
installNamingHook();
NEW_PARTIALS.subscribe((path) => post("partial", path as string));

// Only the debugger hears of every script, whether Node or jiti loads it.
if (tracksFiles) {
  const session = new Session();
  session.connect();
  for (const event of ["Debugger.scriptParsed", "Debugger.scriptFailedToParse"])
    session.on(event, ({ params: { url } }) => {
      const path = url.startsWith("file:") ? fileURLToPath(url) : url;
      if (isAbsolute(path)) note(path, true);
    });
  session.post("Debugger.enable");
}

type Module = { default?: isoshade.PictureLike & Module } & Partial<Exported>;

async function run(): Promise<Exported | Shader> {
  const settings = { fsCache: false, interopDefault: false };
  const plain = createJiti(resolve(file), settings);
  const jiti = createJiti(resolve(file), {
    ...settings,
    transform: (options) => ({ code: withConstantNames(plain.transform(options)) }),
    tsconfigPaths: true,
    virtualModules: ENTRIES,
  });
  // jiti knows an extension only in lower case.
  const filename = realpathSync(file).replace(/\.\w+$/, (extension) => extension.toLowerCase());
  const code = readFileSync(file, "utf8");
  const loaded = (await jiti.evalModule(code, { filename, async: true, forceTranspile: true })) as Module;
  // In CommonJS, the default export is the whole of module.exports.
  const exported = loaded?.default?.default === undefined ? loaded : loaded.default;
  if (exported?.default === undefined)
    throw new Error(`${file} has no default export. End it with: export default picture;`);
  const { default: given, textures = {}, state } = exported;
  const source = takesShape && isShape(given) ? given.fill("black") : given;
  const isFns = shader && [source].flat().some(isFn);
  if (!isFns) toPicture(`The default export of ${file}`, source);
  if (shader) {
    const { keepsState, ...options } = shader;
    const forPicture = { name: parse(file).name, state: keepsState ? state : undefined };
    const textures: isoshade.DataTexture[] = [];
    const text = isoshade.toGLSL(source, {
      ...options,
      ...(!isFns && forPicture),
      onData: (data) => textures.push(data),
    });
    return { text, data: textures[0] };
  }
  if (!isRecord(textures)) reject(`The export "textures" of ${file}`, "an object of images by name", textures);
  const images = Object.entries(textures).map(([name, image]) => [
    name,
    checkTexture(`${file}: texture "${name}"`, image),
  ]);
  return { graph: isoshade.serialize(source), textures: Object.fromEntries(images), state };
}

const outcome: Outcome = await run().then(
  (result) => ({ result }),
  (error) => ({ failure: describeFailure(error) }),
);
parentPort?.postMessage(outcome);
// Exiting, unlike being stopped, lets what the file logged get out first.
process.exit();
