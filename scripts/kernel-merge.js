// Joins the kernel's modules into the one of "wayfare/kernel.wasm". Their code and addresses stay as they are.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** From the compiler's own Binaryen, which wrote the modules. */
const WASM_MERGE = createRequire(import.meta.resolve("assemblyscript")).resolve("binaryen/bin/wasm-merge");
const FEATURES = ["simd", "bulk-memory", "nontrapping-float-to-int", "sign-ext", "multimemory"];
/** Stands in for the `env` of every module. Without it, the result would import a memory for each. */
const envOf = (pages) => `(module (memory (export "memory") (import "host" "memory") ${pages}))`;

/** @type {(binaries: Record<string, Uint8Array>, pages: number) => Buffer} */
export function merge(binaries, pages) {
  const folder = mkdtempSync(join(tmpdir(), "wayfare-kernel-"));
  try {
    const inputs = Object.entries({ env: envOf(pages), ...binaries }).flatMap(([name, contents]) => {
      writeFileSync(join(folder, name), contents);
      return [name, name];
    });
    const options = ["--skip-export-conflicts", ...FEATURES.map((feature) => `--enable-${feature}`)];
    execFileSync(process.execPath, [WASM_MERGE, ...inputs, ...options, "--output", "merged"], { cwd: folder });
    return readFileSync(join(folder, "merged"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
