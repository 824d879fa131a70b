// What the facade knows of a module of the kernel. `generated/modules.ts` has one for each kind of map.

/** The raw exports. `generated/bindings.ts` gives them types. */
export type KernelExports = Record<string, (...values: number[]) => number>;

export interface KernelModule {
  isRunning: boolean;
  /** The code that ships inside the package. */
  code(): BufferSource | WebAssembly.Module;
  /** Points the bindings at an instance's exports, except for those that another instance serves already. */
  bind(exports: KernelExports): void;
}
