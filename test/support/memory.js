import { setFlagsFromString } from "node:v8";

const PAGE_BYTES = 2 ** 16;

/** Tells V8 where to stop WebAssembly memories, on all threads of this process. Without `bytes`, it lifts the cap. */
export function limitMemory(bytes = 2 ** 32) {
  setFlagsFromString(`--wasm-max-mem-pages=${bytes / PAGE_BYTES}`);
}
