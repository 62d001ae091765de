import { fileURLToPath } from "node:url";
import { build, type Rolldown } from "vite";
import { alias } from "./alias.js";

/** What an app ships if it builds the face and calls `toGLSL`: the minified code, and the modules in it. */
export async function bundleFace(): Promise<{ code: string; modules: string[] }> {
  const input = fileURLToPath(new URL("../bench/face-app.ts", import.meta.url));
  const { output } = (await build({
    configFile: false,
    logLevel: "error",
    resolve: { alias },
    build: { write: false, rolldownOptions: { input } },
  })) as Rolldown.RolldownOutput;
  const [{ code, modules }] = output;
  return { code, modules: Object.keys(modules).filter((id) => modules[id].renderedLength > 0) };
}
