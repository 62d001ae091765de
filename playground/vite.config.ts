import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { alias } from "../scripts/alias.js";
import { generatedModules } from "../scripts/generated-modules.js";

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** The pages that the command line serves, which have no editor. */
const VIEWER = {
  outDir: here("../dist/viewer"),
  emptyOutDir: true,
  assetsDir: "",
  rolldownOptions: { input: [here("preview.html"), here("verify.html")] },
};

export default defineConfig(({ mode }) => ({
  base: "./",
  resolve: { alias },
  plugins: [generatedModules()],
  worker: { format: "es" },
  // Found late, these would make the development server reload the page.
  optimizeDeps: { entries: ["index.html", "workbench/*-worker.ts"], exclude: ["monaco-editor"] },
  build: { chunkSizeWarningLimit: 8000, ...(mode === "viewer" && VIEWER) },
}));
