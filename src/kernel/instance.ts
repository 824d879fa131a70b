// The one WebAssembly instance of a thread. Browsers allow only so many memories, so all maps share this one.
import { instantiateSync } from "@assemblyscript/loader";
import { invalid, lackOfMemory, WayfareError } from "../base/errors.js";
import { stamp } from "./generated/stamp.js";
import { inlinedKernel } from "./inlined.js";

export const PAGE_BYTES = 2 ** 16;

/** The raw exports. `generated/bindings.ts` gives them types. */
export let kernel: Record<string, (...values: number[]) => number>;
let memory: WebAssembly.Memory | undefined;

/**
 * Views of the whole memory. Growth replaces them, so none may be held across an allocation. Every field of a struct
 * is read through one, and `var` spares that the check which `let` needs.
 */
// eslint-disable-next-line no-var
export var buffer: ArrayBuffer,
  u8View: Uint8Array,
  i32View: Int32Array,
  u32View: Uint32Array,
  f32View: Float32Array,
  f64View: Float64Array;

function renewViews(grown: WebAssembly.Memory): void {
  buffer = grown.buffer;
  u8View = new Uint8Array(buffer);
  i32View = new Int32Array(buffer);
  u32View = new Uint32Array(buffer);
  f32View = new Float32Array(buffer);
  f64View = new Float64Array(buffer);
}

function adopt({ exports }: WebAssembly.Instance): void {
  if (memory) return;
  kernel = exports as typeof kernel;
  memory = exports.memory as WebAssembly.Memory;
  renewViews(memory);
}

function checkHost(): void {
  if (typeof WebAssembly !== "undefined") return;
  const remedy = "turn it on (Node's --jitless and browsers' lockdown modes turn it off), or use another host";
  throw new WayfareError("unsupported", `wayfare needs WebAssembly, which this host lacks: ${remedy}`);
}

function startFailure(cause: unknown, advice: string): WayfareError {
  const remedies = `${advice}On a page with a content security policy, add 'wasm-unsafe-eval' to script-src. Where nothing may be compiled, pass init() the module from "wayfare/kernel.wasm". The host must support WebAssembly SIMD.`;
  const message = `The kernel could not start (${String(cause)}). ${remedies}`;
  return lackOfMemory("The kernel", cause) ?? new WayfareError("unsupported", message, { cause });
}

/** Starts the kernel synchronously, unless it runs already. */
export function start(): void {
  if (memory) return;
  checkHost();
  try {
    adopt(instantiateSync(inlinedKernel(), {}).instance);
  } catch (cause) {
    throw startFailure(cause, "If the host forbids a synchronous start, `await init()` first. ");
  }
}

function isKernel(source: WebAssembly.Module): boolean {
  try {
    return WebAssembly.Module.customSections(source, stamp).length > 0;
  } catch {
    return false;
  }
}

/**
 * Starts the kernel ahead of the first map, for hosts that forbid a synchronous start. Once it runs, this does nothing.
 *
 * @param source The compiled `wayfare/kernel.wasm`, for hosts that compile nothing at run time.
 */
export async function init(source?: WebAssembly.Module): Promise<void> {
  checkHost();
  if (source !== undefined && !isKernel(source)) {
    throw invalid("init's source", "a WebAssembly.Module of this version's kernel", source);
  }
  if (memory) return;
  try {
    // The loader's own `instantiate` looks at `Response`, which crashes a Node that cannot start WebAssembly.
    const code = source ?? inlinedKernel();
    adopt(
      await WebAssembly.instantiate(ArrayBuffer.isView(code) ? await WebAssembly.compile(code as BufferSource) : code),
    );
  } catch (cause) {
    throw startFailure(cause, "");
  }
}

/** Returns false if the host has no more to give. */
export function growMemory(pages: number): boolean {
  try {
    memory!.grow(pages);
  } catch {
    return false;
  }
  renewViews(memory!);
  return true;
}
