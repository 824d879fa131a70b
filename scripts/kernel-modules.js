// The kernel is compiled as one WebAssembly module for each kind of map and one for crowds, so that a bundle
// holds only those it uses.

/** For each module, the folders of assembly/ whose `exports.ts` it holds. */
export const MODULES = {
  grid: ["search", "grid"],
  graph: ["search", "hierarchy", "graph", "routes"],
  navmesh: ["search", "navmesh"],
  crowd: ["search", "crowd"],
};

export const KINDS = Object.keys(MODULES);
export const FOLDERS = [...new Set(Object.values(MODULES).flat())];

/**
 * The source of `modules.ts`. The exports of a folder come from the first module with that folder to start.
 * @type {(heapBase: number) => string}
 */
export function modulesSource(heapBase) {
  const moduleOf = (kind) => `export const ${kind}Module: KernelModule = {
  isRunning: false,
  code: ${kind}Code,
  bind(exports) { ${MODULES[kind].map((folder) => `${folder}Exports ??= exports;`).join(" ")} },
};`;
  return `import { ${KINDS.map((kind) => `${kind}Code`).join(", ")} } from "./bytes.js";
import type { KernelExports, KernelModule } from "../module.js";
export const HEAP_BASE = ${heapBase};
${FOLDERS.map((folder) => `export let ${folder}Exports: KernelExports;`).join("\n")}
${KINDS.map(moduleOf).join("\n")}
export const MODULES = [${KINDS.map((kind) => `${kind}Module`).join(", ")}];
`;
}

/**
 * The source of `bytes.ts`. Each kind of map has a function of its own, which a bundler can drop. Hex gzips a sixth
 * smaller than base64, which encodes repeated code differently at each offset.
 * @type {(binaries: Record<string, Uint8Array>) => string}
 */
export function bytesSource(binaries) {
  const functions = Object.entries(binaries).map(
    ([kind, bytes]) =>
      `export const ${kind}Code = () => hex.decode("${Buffer.from(bytes).toString("hex")}") as BufferSource;\n`,
  );
  return `import { hex } from "@scure/base";\n${functions.join("")}`;
}
