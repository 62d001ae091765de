import { build } from "vite";
import { alias } from "../../scripts/alias.js";

/** Bundles a module into one script for a page. */
export async function bundle(entry) {
  const [{ output }] = await build({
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
  });
  return output[0].code;
}
