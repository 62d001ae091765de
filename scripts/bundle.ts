import { build, type Rolldown } from "vite";
import { alias } from "./alias.js";

/** Bundles a module into one script for a page. */
export async function bundle(entry: string): Promise<string> {
  const [{ output }] = (await build({
    configFile: false,
    logLevel: "error",
    resolve: { alias },
    define: { global: "globalThis" },
    build: {
      write: false,
      minify: false,
      lib: { entry, formats: ["es"] },
      rolldownOptions: { output: { codeSplitting: false } },
    },
  })) as Rolldown.RolldownOutput[];
  return output[0].code;
}
