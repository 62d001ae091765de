import * as isoshade from "isoshade";
import { transform } from "sucrase";
import { withConstantNames } from "../../src/sources/constant-names.js";
import { installNamingHook } from "../../src/sources/naming-hook.js";
import { messageOf } from "../dom.js";
import type { Failure, Sketch } from "../sketch.js";

// Runs in a worker inside the sandbox, once.

function require(name: string): unknown {
  if (name !== "isoshade")
    throw new Error(
      `The playground can import only "isoshade". For "${name}", use isoshade preview in your own project.`,
    );
  return new Proxy(
    { ...isoshade, __esModule: true },
    {
      get(library, key) {
        // To await a module is to ask it for "then".
        if (key in library || typeof key === "symbol" || key === "then") return Reflect.get(library, key);
        throw new Error(
          `isoshade has no export named "${key}". Import by name, as in: import { sdf } from "isoshade";`,
        );
      },
    },
  );
}

installNamingHook();

function compile(source: string): (importer: typeof require, exports: object) => Promise<void> {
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

async function run(source: string): Promise<Sketch> {
  const exported: Partial<Sketch> & { default?: isoshade.PictureLike } = {};
  await compile(source)(require, exported);
  if (exported.default === undefined) throw new Error("There is no picture yet. End with: export default picture;");
  try {
    isoshade.needsOf(exported.default);
  } catch (error) {
    const line = source.split("\n").findIndex((text) => /^\s*export\s+default\b/.test(text)) + 1;
    throw Object.assign(new Error(messageOf(error).replace("needsOf: the picture", "The default export")), {
      loc: { line },
    });
  }
  return { graph: isoshade.serialize(exported.default), textures: exported.textures ?? {}, state: exported.state };
}

/** An engine's message quotes the code that it ran, in which Sucrase has rewritten each imported or exported name. */
const asWritten = (message: string): string =>
  message
    .replace(/\(0 ?, (_isoshade\d*\.\w+|exports\.[\w$]+)\)/g, "$1")
    .replace(/(?<![\w$.])(?:_isoshade\d*|exports)\.([\w$]+)(?:\.call(?=\())?/g, "$1");

function describe(error: unknown): Failure {
  const { loc, stack, isSyntax } = Object(error) as { loc?: { line: number }; stack?: string; isSyntax?: boolean };
  const line = loc?.line ?? Number(/sketch\.ts:(\d+)/.exec(stack ?? "")?.[1]);
  const failure = error instanceof TypeError ? asWritten(error.message) : messageOf(error);
  return { failure, line: line || undefined, isSyntax };
}

Error.stackTraceLimit = 200;
self.onmessage = ({ data }) => {
  postMessage("begun");
  run(data)
    .then((sketch) => postMessage(sketch))
    .catch((error) => postMessage(describe(error)));
};
