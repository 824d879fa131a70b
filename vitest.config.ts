import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = (path: string): string => fileURLToPath(new URL(`src/${path}`, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^wayfare$/, replacement: source("index.ts") },
      { find: /^wayfare\/workers$/, replacement: source("workers/node.ts") },
      { find: /^wayfare\/(\w+)$/, replacement: source("$1/index.ts") },
    ],
  },
  test: {
    include: ["test/**/*.test.{ts,js}"],
    // The default leaves one core idle, which on two cores doubles the time.
    maxWorkers: "100%",
    // Only a guard against hangs: no test measures speed.
    testTimeout: 120_000,
  },
});
