// Checks what the package holds: its manifest, types, notices and size, and that importing it does no work.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { bundle, installed, runTool, tarball } from "./user-project.js";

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

export function licenceNotices(): void {
  const notices = readFileSync(join(installed, "dist/THIRD-PARTY-NOTICES.txt"), "utf8");
  for (const name of ["@assemblyscript/loader", "assemblyscript"]) {
    assert.match(notices, new RegExp(`^${name} \\d`, "m"));
  }
  assert.match(notices, /Apache License\s+Version 2\.0/);
}

export function sizeOfGrid(): void {
  const { length } = gzipSync(bundle('export { Grid } from "wayfare";', { format: "esm", minify: true }));
  console.log(`A bundle of Grid is ${length} bytes gzipped, of at most ${MAX_GZIPPED_BYTES}.`);
  assert(length <= MAX_GZIPPED_BYTES, `${length} bytes are more than ${MAX_GZIPPED_BYTES}`);
}

/** Runs the package's own code in a realm with the language's globals alone, so any use of a host's API throws. */
export function importDoesNoWork(): void {
  const { dependencies } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
  const source = ["wayfare", "wayfare/formats", "wayfare/workers"].map((entry) => `export * from "${entry}";`);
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
  assert("Grid" in realm.module.exports);
  assert(bytes <= MAX_BYTES_AT_IMPORT, `importing allocates ${bytes} bytes`);
}
