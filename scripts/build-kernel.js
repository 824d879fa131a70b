// Compiles the kernel, and writes the facade's view of it: the inlined bytes and typed bindings.
import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";
import { bindingsOf } from "./kernel-bindings.js";

const GENERATED = "src/kernel/generated";
const NOTICE = "// Generated from assembly/ by `npm run build:kernel`. Do not edit.\n";

let bindings = "";
let binary = new Uint8Array();
class WriteBindings {
  afterCompile() {
    bindings = bindingsOf(this.program);
  }
}
// `--debug` keeps function names for a profiler.
const { error } = await asc.main(["--outFile", "kernel.wasm", ...process.argv.slice(2)], {
  stderr: process.stderr,
  transforms: [WriteBindings],
  writeFile(name, contents) {
    if (name.endsWith(".wasm")) binary = contents;
  },
});
if (error) {
  console.error(error.message);
  process.exit(1);
}

// An empty custom section, named for the bindings, lets `init` tell this kernel from any other module.
const stamp = `wayfare ${createHash("sha256").update(bindings).digest("hex").slice(0, 16)}`;
const stamped = Buffer.concat([binary, Buffer.of(0, stamp.length + 1, stamp.length), Buffer.from(stamp)]);

mkdirSync("build", { recursive: true });
mkdirSync(GENERATED, { recursive: true });
writeFileSync("build/kernel.wasm", stamped);
writeFileSync(`${GENERATED}/bindings.ts`, NOTICE + bindings);
writeFileSync(`${GENERATED}/stamp.ts`, `${NOTICE}export const stamp = "${stamp}";\n`);
writeFileSync(`${GENERATED}/bytes.ts`, `${NOTICE}export const base64: string = "${stamped.toString("base64")}";\n`);
