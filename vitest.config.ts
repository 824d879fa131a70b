import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";

const pathOf = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const FILES = readdirSync(pathOf("test"), { recursive: true, encoding: "utf8" })
  .filter((file) => /\.test\.[jt]s$/.test(file))
  .map((file) => `test/${file.replaceAll("\\", "/")}`);

/** A test that reaches inside the package, or mocks something, needs the sources. So do all that use its helpers. */
const needsSources = (file: string): boolean =>
  /^test\/(slices|cli|docs)\//.test(file) || /\/src\/|\bvi\./.test(readFileSync(pathOf(file), "utf8"));

function project(name: string, include: string[], entries: [string, string, string]): TestProjectInlineConfiguration {
  const alias = [/^wayfare$/, /^wayfare\/workers$/, /^wayfare\/(\w+)$/].map((find, i) => ({
    find,
    replacement: pathOf(entries[i]),
  }));
  return { extends: true, resolve: { alias }, test: { name, include } };
}

export default defineConfig({
  test: {
    // Node imports the build several times as fast as the test runner does the sources.
    projects: [
      project(
        "build",
        FILES.filter((file) => !needsSources(file)),
        ["dist/index.js", "dist/workers-node.js", "dist/$1.js"],
      ),
      project("sources", FILES.filter(needsSources), ["src/index.ts", "src/workers/node.ts", "src/$1/index.ts"]),
    ],
    globalSetup: "test/support/build.js",
    server: { deps: { external: [pathOf("dist/")] } },
    // The default leaves one core idle, which on two cores doubles the time.
    maxWorkers: "100%",
    // Only a guard against hangs: no test measures speed.
    testTimeout: 120_000,
  },
});
