import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";
import { alias } from "./scripts/alias.js";

/**
 * The files that drive a browser take longest, so they start first, and no core is left idle at the end. The first of
 * the playground's builds it, so the other worker starts on a long file that does not have to wait for that.
 */
class BrowsersFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const order = [/test.playground.(panels|served)/, /test.(agreement|playground|package)/, /./];
    const rank = ({ moduleId }: TestSpecification): number => order.findIndex((pattern) => pattern.test(moduleId));
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

const built = (path: string): string => fileURLToPath(new URL(`dist/${path}`, import.meta.url));

/** These scripts have just built the package, which Node runs far faster by itself than Vitest runs the sources. */
const testsBuild = ["test", "soak"].includes(process.env.npm_lifecycle_event ?? "");

const BUILT = [
  { find: /^isoshade$/, replacement: built("index.js") },
  { find: /^isoshade\/(\w+)$/, replacement: built("$1/index.js") },
  { find: /^(?:\.\.\/)+src\/(.*)$/, replacement: built("$1") },
];

export default defineConfig({
  resolve: { alias: testsBuild ? BUILT : alias },
  test: {
    server: { deps: { external: [/\/dist\//] } },
    include: [process.env.npm_lifecycle_event === "soak" ? "test/soak/*.test.ts" : "test/!(soak)/*.test.ts"],
    globalSetup: ["test/support/setup.ts", "test/playground/setup.ts"],
    testTimeout: 300_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    // Tracing and compiling make many short-lived objects, which a larger young generation lets die in peace.
    execArgv: ["--max-semi-space-size=128", "--min-semi-space-size=64"],
    sequence: { sequencer: BrowsersFirst },
    typecheck: { enabled: true, include: ["test/types/*.test-d.ts"], tsconfig: "test/types/tsconfig.json" },
  },
});
