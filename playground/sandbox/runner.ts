import * as isoshade from "isoshade";
import { transform } from "sucrase";
import { packedAhead } from "../../src/runtime/texture.js";
import { withConstantNames } from "../../src/sources/constant-names.js";
import { installNamingHook } from "../../src/sources/naming-hook.js";
import { messageOf } from "../dom.js";
import { type Failure, type Order, type Sketch, sketchOf } from "../sketch.js";
import { fileModules } from "./files.js";

// Runs in a worker inside the sandbox, once.

const IMPORTABLE = '"isoshade", "isoshade/svg" and "isoshade/text", and read dropped files with "node:fs/promises"';

type Modules = Readonly<Record<string, object>>;

function importFrom(modules: Modules, name: string): unknown {
  if (!Object.hasOwn(modules, name))
    throw new Error(
      `The playground can import only ${IMPORTABLE}. For "${name}", use isoshade preview in your own project.`,
    );
  const [example] = name === "isoshade" ? ["sdf"] : Object.keys(modules[name]);
  return new Proxy(
    { ...modules[name], __esModule: true },
    {
      get(library, key) {
        // To await a module is to ask it for "then".
        if (key in library || typeof key === "symbol" || key === "then") return Reflect.get(library, key);
        throw new Error(
          `${name} has no export named "${key}". Import by name, as in: import { ${example} } from "${name}";`,
        );
      },
    },
  );
}

installNamingHook();

function compile(source: string): (importer: (name: string) => unknown, exports: object) => Promise<void> {
  try {
    const { code } = transform(source, { transforms: ["typescript", "imports"], disableESTransforms: true });
    // The wrapper adds no line, and Sucrase keeps the rest, so a stack's lines are the user's.
    // biome-ignore lint/security/noGlobalEval: running the user's code is this file's job
    return globalThis.eval(`(async (require, exports) => {${withConstantNames(code)}\n})\n//# sourceURL=sketch.ts`);
  } catch (error) {
    const { loc } = error as { loc?: { line: number } };
    throw Object.assign(new Error(messageOf(error).replace(/ \(\d+:\d+\)$/, "")), { loc, isSyntax: true });
  }
}

async function run(source: string, modules: Modules): Promise<Sketch> {
  const exported: Partial<Sketch> & { default?: isoshade.PictureLike } = {};
  await compile(source)((name) => importFrom(modules, name), exported);
  if (exported.default === undefined) throw new Error("There is no picture yet. End with: export default picture;");
  const images = Object.entries(exported.textures ?? {}).map(([name, image]) => [
    name,
    packedAhead(`The texture "${name}"`, image),
  ]);
  try {
    return { ...sketchOf(exported.default), textures: Object.fromEntries(images), state: exported.state };
  } catch (error) {
    const line = source.split("\n").findIndex((text) => /^\s*export\s+default\b/.test(text)) + 1;
    throw Object.assign(new Error(messageOf(error).replace("needsOf: the picture", "The default export")), {
      loc: { line },
    });
  }
}

/** An engine's message quotes the code that it ran, in which Sucrase has rewritten each imported or exported name. */
const asWritten = (message: string): string =>
  message
    .replace(/\(0 ?, (_(?:isoshade|svg|text|fs|promises)\d*\.\w+|exports\.[\w$]+)\)/g, "$1")
    .replace(/(?<![\w$.])(?:_(?:isoshade|svg|text|fs|promises)\d*|exports)\.([\w$]+)(?:\.call(?=\())?/g, "$1");

function describe(error: unknown): Failure {
  const { loc, stack, isSyntax } = Object(error) as { loc?: { line: number }; stack?: string; isSyntax?: boolean };
  const line = loc?.line ?? Number(/sketch\.ts:(\d+)/.exec(stack ?? "")?.[1]);
  const failure = error instanceof TypeError ? asWritten(error.message) : messageOf(error);
  return { failure, line: line || undefined, isSyntax };
}

/** Waits for code to run. It can import the library, and these modules. */
export function startRunner(more: Modules): void {
  Error.stackTraceLimit = 200;
  self.onmessage = ({ data: { source, files } }: MessageEvent<Order>) => {
    postMessage("begun");
    run(source, { isoshade, ...fileModules(files), ...more })
      .then((sketch) => postMessage(sketch))
      .catch((error) => postMessage(describe(error)));
  };
}
