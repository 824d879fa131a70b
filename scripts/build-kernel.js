// Compiles the kernel, and writes the facade's view of it: the inlined bytes and typed bindings.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { merge } from "./kernel-merge.js";
import { bytesSource, MODULES, modulesSource } from "./kernel-modules.js";

const GENERATED = "src/kernel/generated";
const NOTICE = "// Generated from assembly/ by `npm run build:kernel`. Do not edit.\n";
const RECEIPT = "build/kernel.sha256";
const PAGE_BYTES = 2 ** 16;
const OUTPUTS = [
  "build/kernel.wasm",
  ...["bindings", "modules", "stamp", "bytes"].map((name) => `${GENERATED}/${name}.ts`),
];
const INPUTS = [
  "asconfig.json",
  "node_modules/assemblyscript/package.json",
  ...["build-kernel", "kernel-bindings", "kernel-merge", "kernel-modules"].map((name) => `scripts/${name}.js`),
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
const { bindingsSource, declarationsOf } = await import("./kernel-bindings.js");

/** Compiles the exports of `folders` into a module whose static data start at `memoryBase`. */
async function compile(folders, memoryBase) {
  const compiled = {};
  class ReadDeclarations {
    afterCompile() {
      compiled.declarations = declarationsOf(this.program, folders);
    }
  }
  const entries = folders.map((folder) => `assembly/${folder}/exports.ts`);
  // `--debug` keeps function names for a profiler.
  const { error } = await asc.main(
    [...entries, "--memoryBase", `${memoryBase}`, "--outFile", "kernel.wasm", ...flags],
    {
      stderr: process.stderr,
      transforms: [ReadDeclarations],
      writeFile(name, contents) {
        if (name.endsWith(".wasm")) compiled.binary = contents;
      },
    },
  );
  if (!error) return compiled;
  console.error(error.message);
  process.exit(1);
}

/** The address after a module's static data. */
function heapBaseOf(binary) {
  const memory = new WebAssembly.Memory({ initial: 256 });
  return new WebAssembly.Instance(new WebAssembly.Module(binary), { env: { memory } }).exports.heapBase();
}

// The modules share one memory, so the static data of each start where those of the one before it end.
const binaries = {};
const declarations = [];
let heapBase = 0;
for (const [kind, folders] of Object.entries(MODULES)) {
  const compiled = await compile(folders, heapBase);
  binaries[kind] = compiled.binary;
  declarations.push(...compiled.declarations);
  heapBase = heapBaseOf(compiled.binary);
}
const bindings = bindingsSource(declarations);
const merged = merge(binaries, Math.ceil(heapBase / PAGE_BYTES));

// An empty custom section lets `init` tell this kernel from any other module. It is named for the code as well as the
// bindings, since the merged module may start beside an inlined one, and their static data must agree.
const stamp = `wayfare ${sha256(bindings + sha256(merged)).slice(0, 16)}`;
const stamped = Buffer.concat([merged, Buffer.of(0, stamp.length + 1, stamp.length), Buffer.from(stamp)]);

mkdirSync("build", { recursive: true });
mkdirSync(GENERATED, { recursive: true });
writeFileSync("build/kernel.wasm", stamped);
writeFileSync(`${GENERATED}/bindings.ts`, NOTICE + bindings);
writeFileSync(`${GENERATED}/modules.ts`, NOTICE + modulesSource(heapBase));
writeFileSync(`${GENERATED}/stamp.ts`, `${NOTICE}export const stamp = "${stamp}";\n`);
writeFileSync(`${GENERATED}/bytes.ts`, NOTICE + bytesSource(binaries));
writeFileSync(RECEIPT, receipt);
