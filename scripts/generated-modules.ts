import { fileURLToPath } from "node:url";
import { build, type Plugin, type Rolldown } from "vite";
import { ENTRIES } from "../examples/reference/entries.js";
import { alias } from "./alias.js";
import { documentationOf } from "./pages.js";

/** A sandbox can load nothing, so its script has to be handed to it as text. */
async function scriptOf(name: string): Promise<string> {
  const entry = fileURLToPath(new URL(`../playground/sandbox/${name}.ts`, import.meta.url));
  const [{ output }] = (await build({
    configFile: false,
    logLevel: "error",
    resolve: { alias },
    define: { "process.env": "{}" },
    build: { write: false, lib: { entry, formats: ["iife"], name: "runner" } },
  })) as Rolldown.RolldownOutput[];
  return output[0].code;
}

const MODULES: Readonly<Record<string, () => Promise<unknown>>> = {
  "virtual:runner": () => scriptOf("plain-runner"),
  "virtual:artwork-runner": () => scriptOf("artwork-runner"),
  "virtual:types": async () => (await import("./tsdoc.js")).readDeclarations(),
  async "virtual:summaries"() {
    const documented = (await import("./tsdoc.js")).readTSDoc();
    return ENTRIES.map((entry) => documentationOf(entry, documented)?.summary);
  },
};

/** The modules of the playground that are made from the library's source. */
export const generatedModules = (): Plugin => ({
  name: "generated-modules",
  resolveId: (id) => (id in MODULES ? `\0${id}` : undefined),
  load: async (id) =>
    id.slice(1) in MODULES ? `export default ${JSON.stringify(await MODULES[id.slice(1)]())};` : undefined,
});
