import { defineConfig } from "vitest/config";
import { alias } from "./scripts/alias.js";

export default defineConfig({
  resolve: { alias },
  test: {
    include: [process.env.npm_lifecycle_event === "soak" ? "test/soak/*.test.ts" : "test/!(soak)/*.test.ts"],
    globalSetup: "test/support/setup.ts",
    testTimeout: 300_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    typecheck: { enabled: true, include: ["test/types/*.test-d.ts"], tsconfig: "test/types/tsconfig.json" },
  },
});
