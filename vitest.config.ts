import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = (path: string): string => fileURLToPath(new URL(`src/${path}`, import.meta.url));

/** These replace modules or globals, measure the kernel's memory, or need a kernel that has not started. */
const ALONE = [
  "test/engine/{memory,edit-memory,start-memory,dropped,many-keys,exports,init}.test.js",
  "test/queue/lifetime.test.ts",
  "test/formats/directions.test.js",
  "test/workers/start.test.js",
];

export default defineConfig({
  resolve: {
    alias: [
      { find: /^wayfare$/, replacement: source("index.ts") },
      { find: /^wayfare\/workers$/, replacement: source("workers/node.ts") },
      { find: /^wayfare\/(\w+)$/, replacement: source("$1/index.ts") },
    ],
  },
  test: {
    // The other files share their modules, which are then loaded and optimized once for each core.
    projects: [
      { extends: true, test: { name: "shared", include: ["test/**/*.test.{ts,js}"], exclude: ALONE, isolate: false } },
      { extends: true, test: { name: "alone", include: ALONE } },
    ],
    // The default leaves one core idle, which on two cores doubles the time.
    maxWorkers: "100%",
    // Only a guard against hangs: no test measures speed.
    testTimeout: 120_000,
  },
});
