import { gzipSync } from "node:zlib";
import { bundleFace } from "../scripts/face-bundle.js";
import { table } from "./timing.js";

export async function size(): Promise<void> {
  const { code } = await bundleFace();
  table(
    ["Bundle", "Minified", "Gzipped"],
    [
      [
        "The face and `toGLSL`",
        ...[code, gzipSync(code, { level: 9 })].map(({ length }) => `${(length / 1000).toFixed(1)} KB`),
      ],
    ],
  );
}
