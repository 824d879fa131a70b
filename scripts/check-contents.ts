// Checks what the package holds: its manifest, types, notices and size, and that importing it does no work.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { bundle, installed, project, runTool, tarball } from "./user-project.js";

const MAX_GZIPPED_BYTES = 75_000;
/** Room for a few constants, and none for a table or the kernel. */
const MAX_BYTES_AT_IMPORT = 64;

export function publint(): void {
  runTool("publint", ["run", tarball, "--strict"]);
}

export function areTheTypesWrong(): void {
  // It also exits with 0 for a package that has no types at all.
  assert.match(runTool("attw", [tarball, "--no-definitely-typed"]), /No problems found/);
}

/** TypeScript declares `WebAssembly` only in its libraries for browsers, which a project for Node leaves out. */
export function typesNeedNoDom(): void {
  const dist = join(installed, "dist");
  for (const name of readdirSync(dist, { recursive: true, encoding: "utf8" })) {
    if (!/\.d\.c?ts$/.test(name) || name.startsWith("kernel.")) continue;
    assert.doesNotMatch(readFileSync(join(dist, name), "utf8"), /^(?!\s*\/?\*).*\bWebAssembly\./m, name);
  }
}

export function licenceNotices(): void {
  const notices = readFileSync(join(installed, "dist/THIRD-PARTY-NOTICES.txt"), "utf8");
  for (const name of [
    "@assemblyscript/loader",
    "@kninnug/constrainautor",
    "@scure/base",
    "assemblyscript",
    "clipper2-ts",
    "crc-32",
    "d3-contour",
    "delaunator",
    "earcut",
    "flatbush",
    "gl-matrix",
    "jsonc-parser",
    "robust-predicates",
  ]) {
    assert.match(notices, new RegExp(`^${name} \\d`, "m"));
  }
  assert.match(notices, /Apache License\s+Version 2\.0/);
}

const ENTRIES: Partial<Record<string, string>> = { Crowd: "wayfare/crowd", NavMesh: "wayfare/navmesh" };
const entryOf = (name: string): string => ENTRIES[name] ?? "wayfare";
const minified = (...names: string[]): string =>
  bundle(names.map((name) => `export { ${name} } from "${entryOf(name)}";`).join(""), { format: "esm", minify: true });

/** A module of the kernel is inlined as hex, and starts with WebAssembly's magic. */
const moduleCountOf = (code: string): number => code.split('"0061736d').length - 1;

export function sizeOfGrid(): void {
  const { length } = gzipSync(minified("Grid"));
  console.log(`A bundle of Grid is ${length} bytes gzipped, of at most ${MAX_GZIPPED_BYTES}.`);
  assert(length <= MAX_GZIPPED_BYTES, `${length} bytes are more than ${MAX_GZIPPED_BYTES}`);
}

/** For each kind of map: how to make one, a kernel function of its own, and a field of one of its structs. */
const KINDS = {
  Grid: { make: "new Grid({ width: 1, height: 1 })", run: "runGridSearch", field: "shiftedParity" },
  Graph: { make: "new Graph({ nodeCount: 1, from: [], to: [] })", run: "runGraphSearch", field: "removedCounts" },
  NavMesh: {
    make: "NavMesh.fromTriangles({ positions: [0, 0, 0, 0, 0, 1, 1, 0, 0] })",
    run: "runMeshSearch",
    field: "goalRows",
  },
};

/** The names that the kernel's modules in a bundle export, when `statement` starts them. */
function kernelExports(name: string, statement: string): string[] {
  const names: string[] = [];
  const Module = new Proxy(WebAssembly.Module, {
    construct(target, [bytes]) {
      const module = new target(bytes);
      names.push(...target.exports(module).map((entry) => entry.name));
      return module;
    },
  });
  const script = bundle(`import { ${name} } from "${entryOf(name)}"; ${statement}`);
  runInNewContext(script, { WebAssembly: { __proto__: WebAssembly, Module } });
  return names;
}

export function bundleHoldsOneKind(): void {
  for (const [name, { make }] of Object.entries(KINDS)) {
    const code = minified(name, "PathQueue");
    assert.equal(moduleCountOf(code), 1, `a bundle of ${name} must inline one module`);
    const exported = kernelExports(name, make);
    for (const [other, { run, field }] of Object.entries(KINDS)) {
      assert.equal(exported.includes(run), other === name, `${run} in the module of ${name}`);
      for (const mark of [run, field])
        assert.equal(code.includes(mark), other === name, `${mark} in a bundle of ${name}`);
    }
  }
}

/** Names that minifying keeps: of Crowd, its planner, and its kernel's functions for graphs and for pedestrians. */
const CROWD_MARKS = ["edgeLoads", "takeHalted", "admitDriver", "admitBody"];

export function crowdCodeStaysApart(): void {
  const marksIn = (code: string): string[] => CROWD_MARKS.filter((mark) => code.includes(mark));
  const code = minified("Grid", "Crowd");
  console.log(`A bundle of Grid and Crowd is ${gzipSync(code).length} bytes gzipped.`);
  assert.deepEqual(marksIn(code), CROWD_MARKS);
  assert.equal(moduleCountOf(code), 2, "a bundle of Grid and Crowd must inline their two modules");
  for (const name of [...Object.keys(KINDS), "PathQueue"])
    assert.deepEqual(marksIn(minified(name)), [], `crowd code in a bundle of ${name}`);
  assert.equal(moduleCountOf(minified("PathQueue")), 0, "a bundle of PathQueue must inline no module");
}

/** Names that minifying keeps: of NavMesh, clipper2-ts, delaunator, constrainautor, earcut and the reader of glTF. */
const MESH_MARKS = ["addObstacle", "NonZero", "_legalize", "constrainOne", "prevZ", "bufferViews"];

export function meshCodeStaysApart(): void {
  const marksIn = (source: string): string[] => {
    const code = bundle(source, { format: "esm", minify: true });
    return MESH_MARKS.filter((mark) => code.includes(mark));
  };
  assert.deepEqual(marksIn('export { readNavMesh } from "wayfare/formats";'), MESH_MARKS);
  const formats = Object.keys(createRequire(join(project, "package.json"))("wayfare/formats"));
  const others = formats.filter((name) => name !== "readNavMesh" && name !== "readMap");
  assert.deepEqual(marksIn(`export { ${others.join()} } from "wayfare/formats";`), []);
  assert.deepEqual(marksIn('export * from "wayfare";'), []);
  assert.deepEqual(marksIn('export { Grid } from "wayfare"; export { Crowd } from "wayfare/crowd";'), []);
}

/** Runs the package's own code in a realm with the language's globals alone, so any use of a host's API throws. */
export function importDoesNoWork(): void {
  const { dependencies } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
  const source = ["wayfare", "wayfare/crowd", "wayfare/formats", "wayfare/navmesh", "wayfare/workers"].map(
    (entry) => `export * from "${entry}";`,
  );
  const script = bundle(source.join("\n"), { format: "cjs", treeShaking: false, external: Object.keys(dependencies) });

  let bytes = 0;
  const counted = <T extends new (...args: never[]) => { byteLength: number }>(type: T): T =>
    new Proxy(type, {
      construct(target, args) {
        const made = Reflect.construct(target, args);
        bytes += made.byteLength;
        return made;
      },
    });
  const types = [ArrayBuffer, Uint8Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array];
  const realm = {
    ...Object.fromEntries(types.map((type) => [type.name, counted(type)])),
    WebAssembly: undefined,
    FinalizationRegistry: undefined,
    module: { exports: {} },
    require: () => ({}),
  };
  runInNewContext(`"use strict"; Object.freeze(Object); ${script}`, realm);
  for (const name of [...Object.keys(KINDS), "Crowd"]) assert(name in realm.module.exports);
  assert(bytes <= MAX_BYTES_AT_IMPORT, `importing allocates ${bytes} bytes`);
}
