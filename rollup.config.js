// Builds dist/. All entries of a module format share their chunks, so a program holds one Graph class and one kernel.
import { readFileSync, rmSync } from "node:fs";
import { nodeResolve } from "@rollup/plugin-node-resolve";
import { dts } from "rollup-plugin-dts";
import esbuild from "rollup-plugin-esbuild";
import { importedKernel, lazyCrc, lazyLoader, lazyPbf, lazyScratch } from "./scripts/host-plugins.js";
import { licenceNotices } from "./scripts/licence-notices.js";
import { unusedFields } from "./scripts/unused-fields.js";

const libraries = {
  index: "src/index.ts",
  crowd: "src/crowd/index.ts",
  formats: "src/formats/index.ts",
  navmesh: "src/navmesh/index.ts",
  workers: "src/workers/index.ts",
};
// It has the types of `workers`.
const forNode = { "workers-node": "src/workers/node.ts" };
const command = { cli: "src/cli/main.ts" };

// Only `dependencies` stay outside the bundle. A package that has no CommonJS form, or that is patched here, belongs
// in `devDependencies`, which bundles it into every format.
const dependencies = Object.keys(JSON.parse(readFileSync("package.json", "utf8")).dependencies);
const external = (id) => id.startsWith("node:") || dependencies.some((name) => `${id}/`.startsWith(`${name}/`));

/** A warning, such as a circle of imports or a missing module, fails the build. */
function onwarn(warning) {
  // A comment of another package's that only mentions an annotation.
  if (warning.code === "INVALID_ANNOTATION" && warning.id.includes("node_modules")) return;
  throw new Error(warning.message);
}

function output(format, extension, more) {
  const names = { entryFileNames: `[name].${extension}`, chunkFileNames: `chunks/[name].${extension}` };
  return { dir: "dist", format, generatedCode: "es2015", minifyInternalExports: false, ...names, ...more };
}

/** Ships what is built already, with its types: "wayfare/kernel.wasm", and the scripts behind "wayfare/worker". */
const prebuilt = {
  name: "prebuilt",
  generateBundle() {
    for (const fileName of ["kernel.wasm", "worker.js", "worker-node.cjs"]) {
      this.emitFile({ type: "asset", fileName, source: readFileSync(`build/${fileName}`) });
    }
    const compiled = "declare const kernel: WebAssembly.Module;";
    const declarations = {
      "kernel.d.ts": `${compiled}\nexport default kernel;\n`,
      "kernel.d.cts": `${compiled}\nexport = kernel;\n`,
      "worker.d.ts": "export {};\n",
      "worker-node.d.cts": "export {};\n",
    };
    for (const [fileName, source] of Object.entries(declarations)) this.emitFile({ type: "asset", fileName, source });
  },
};

function code(input, target, ...morePlugins) {
  // ES2022 keeps #private fields native; lowered to WeakMaps they would slow every query.
  const plugins = [
    ...morePlugins,
    unusedFields,
    lazyPbf,
    lazyScratch,
    nodeResolve(),
    esbuild({ target: "es2022" }),
    lazyLoader,
    lazyCrc,
  ];
  // d3-array and the unused parts of robust-predicates call these when they are imported, and nothing uses the results.
  const treeshake = { manualPureFunctions: ["bisector", "vec"] };
  return { input, external, onwarn, plugins, treeshake, output: { ...target, hoistTransitiveImports: false } };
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
  code({ ...libraries, ...forNode, ...command }, output("es", "js"), prebuilt, licenceNotices),
  code({ ...libraries, ...forNode }, output("cjs", "cjs")),
  code(
    libraries,
    output("es", "js", { dir: "dist/workerd", chunkFileNames: "shared-[name].js" }),
    importedKernel("../kernel.wasm"),
  ),
  types,
];
