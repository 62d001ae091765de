import { type Alias, build, type Rolldown } from "vite";
import { alias } from "./alias.js";

/** Bundles a module into one script for a page, with any `standIns` in place of the modules that they name. */
export async function bundle(entry: string, standIns: readonly Alias[] = []): Promise<string> {
  const [{ output }] = (await build({
    configFile: false,
    logLevel: "error",
    resolve: { alias: [...standIns, ...alias] },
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
