import * as isoshade from "isoshade";
import { transform } from "sucrase";
import { messageOf } from "../dom.js";
import type { Failure, Sketch } from "../sketch.js";

// Runs in a worker inside the sandbox, once.

function require(name: string): unknown {
  if (name !== "isoshade")
    throw new Error(
      `The playground can import only "isoshade". For "${name}", use isoshade preview in your own project.`,
    );
  return { ...isoshade, __esModule: true };
}

async function run(source: string): Promise<Sketch> {
  const { code } = transform(source, { transforms: ["typescript", "imports"], disableESTransforms: true });
  const exported: Partial<Sketch> & { default?: isoshade.PictureLike } = {};
  // The wrapper adds no line, and Sucrase keeps the rest, so a stack's lines are the user's.
  // biome-ignore lint/security/noGlobalEval: running the user's code is this file's job
  await globalThis.eval(`(async (require, exports) => {${code}\n})\n//# sourceURL=sketch.ts`)(require, exported);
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

function describe(error: unknown): Failure {
  const { loc, stack } = Object(error) as { loc?: { line: number }; stack?: string };
  const line = loc?.line ?? Number(/sketch\.ts:(\d+)/.exec(stack ?? "")?.[1]);
  return { failure: messageOf(error).replace(/ \(\d+:\d+\)$/, ""), line: line || undefined };
}

Error.stackTraceLimit = 200;
self.onmessage = ({ data }) => {
  postMessage("begun");
  run(data)
    .then((sketch) => postMessage(sketch))
    .catch((error) => postMessage(describe(error)));
};
