// Compiles the kernel, and writes the facade's view of it: the inlined bytes and typed bindings.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { encode } from "./kernel-text.js";

const GENERATED = "src/kernel/generated";
const NOTICE = "// Generated from assembly/ by `npm run build:kernel`. Do not edit.\n";
const RECEIPT = "build/kernel.sha256";
const OUTPUTS = ["build/kernel.wasm", ...["bindings", "stamp", "bytes"].map((name) => `${GENERATED}/${name}.ts`)];
const INPUTS = [
  "asconfig.json",
  "node_modules/assemblyscript/package.json",
  ...["build-kernel", "kernel-bindings", "kernel-text"].map((name) => `scripts/${name}.js`),
  ...readdirSync("assembly", { recursive: true })
    .filter((path) => path.endsWith(".ts"))
    .map((path) => `assembly/${path}`),
];

const flags = process.argv.slice(2);
const sha256 = (text) => createHash("sha256").update(text).digest("hex");

// Most npm scripts start here, so a kernel that was built from the same inputs is kept.
const receipt = sha256(JSON.stringify([flags, INPUTS.map((path) => [path, readFileSync(path, "utf8")])]));
if ([RECEIPT, ...OUTPUTS].every(existsSync) && readFileSync(RECEIPT, "utf8") === receipt) process.exit(0);
rmSync(RECEIPT, { force: true });

const { default: asc } = await import("assemblyscript/asc");
const { bindingsOf } = await import("./kernel-bindings.js");

let bindings = "";
let binary = new Uint8Array();
class WriteBindings {
  afterCompile() {
    bindings = bindingsOf(this.program);
  }
}
// `--debug` keeps function names for a profiler.
const { error } = await asc.main(["--outFile", "kernel.wasm", ...flags], {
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
const stamp = `wayfare ${sha256(bindings).slice(0, 16)}`;
const stamped = Buffer.concat([binary, Buffer.of(0, stamp.length + 1, stamp.length), Buffer.from(stamp)]);

mkdirSync("build", { recursive: true });
mkdirSync(GENERATED, { recursive: true });
writeFileSync("build/kernel.wasm", stamped);
writeFileSync(`${GENERATED}/bindings.ts`, NOTICE + bindings);
writeFileSync(`${GENERATED}/stamp.ts`, `${NOTICE}export const stamp = "${stamp}";\n`);
writeFileSync(`${GENERATED}/bytes.ts`, NOTICE + encode(stamped));
writeFileSync(RECEIPT, receipt);
