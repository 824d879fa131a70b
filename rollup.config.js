// Builds dist/. All entries of a module format share their chunks, so a program holds one Graph class and one kernel.
import { readFileSync, rmSync } from "node:fs";
import { nodeResolve } from "@rollup/plugin-node-resolve";
import { dts } from "rollup-plugin-dts";
import esbuild from "rollup-plugin-esbuild";

const libraries = { index: "src/index.ts", formats: "src/formats/index.ts", workers: "src/workers/index.ts" };
// It has the types of `workers`.
const forNode = { "workers-node": "src/workers/node.ts" };
const command = { cli: "src/cli/main.ts" };

// Only `dependencies` stay outside the bundle. A package that has no CommonJS form belongs in `devDependencies`,
// which bundles it into both formats.
const dependencies = Object.keys(JSON.parse(readFileSync("package.json", "utf8")).dependencies);
const external = (id) => id.startsWith("node:") || dependencies.some((name) => `${id}/`.startsWith(`${name}/`));

/** A warning, such as a circle of imports or a missing module, fails the build. */
function onwarn(warning) {
  throw new Error(warning.message);
}

function output(format, extension, more) {
  const names = { entryFileNames: `[name].${extension}`, chunkFileNames: `chunks/[name].${extension}` };
  return { dir: "dist", format, generatedCode: "es2015", minifyInternalExports: false, ...names, ...more };
}

/** Ships the scripts behind "wayfare/worker", which are bundled already. */
const workerScripts = {
  name: "worker-scripts",
  generateBundle() {
    for (const fileName of ["worker.js", "worker-node.cjs"]) {
      this.emitFile({ type: "asset", fileName, source: readFileSync(`build/${fileName}`) });
    }
  },
};

function code(input, format, extension, ...morePlugins) {
  // ES2022 keeps #private fields native; lowered to WeakMaps they would slow every query.
  const plugins = [nodeResolve(), esbuild({ target: "es2022" }), ...morePlugins];
  return { input, external, onwarn, plugins, output: output(format, extension, { hoistTransitiveImports: false }) };
}

// The maps have a [Symbol.dispose] method, which a user's `lib` setting may not know.
const banner = '/// <reference lib="esnext.disposable" />';
const types = {
  input: libraries,
  external,
  plugins: [dts({ compilerOptions: { stripInternal: true } })],
  output: [output("es", "d.ts", { banner }), output("es", "d.cts", { banner })],
};

rmSync("dist", { recursive: true, force: true });

export default [
  code({ ...libraries, ...forNode, ...command }, "es", "js", workerScripts),
  code({ ...libraries, ...forNode }, "cjs", "cjs"),
  types,
];
