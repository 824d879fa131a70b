// Blocks of kernel memory for things that come by the million. An arena's own blocks cost it an entry in a `Map` each.
import { u32View, u8View } from "./instance.js";
import type { Arena } from "./memory.js";

const FIRST_CHUNK_BYTES = 2 ** 14;
const MAX_CHUNK_BYTES = 2 ** 18;
/** A larger block is the arena's. */
const MAX_POOLED_BYTES = 2 ** 13;

/** A multiple of 8, and beyond 128 one of eight sizes in each octave. */
function roundedUp(bytes: number): number {
  const step = Math.max(2 ** (28 - Math.clz32(bytes - 1)), 8);
  return Math.ceil(bytes / step) * step;
}

/** A block is known by a handle, which the kernel reads as its address. Its first word is its size in bytes. */
export class BlockPool {
  readonly #arena: Arena;
  /** By size, in eights of bytes: the first free block. Each holds the next one. */
  readonly #free = new Uint32Array(MAX_POOLED_BYTES / 8 + 1);
  #chunkBytes = FIRST_CHUNK_BYTES;
  #top = 0;
  #end = 0;

  constructor(arena: Arena) {
    this.#arena = arena;
  }

  #takeSmall(size: number): number {
    const reused = this.#free[size >> 3];
    if (reused) {
      this.#free[size >> 3] = u32View[reused >>> 2];
      return reused;
    }
    if (this.#top + size > this.#end) {
      this.#top = this.#arena.allocate(this.#chunkBytes);
      this.#end = this.#top + this.#chunkBytes;
      this.#chunkBytes = Math.min(2 * this.#chunkBytes, MAX_CHUNK_BYTES);
    }
    return (this.#top += size) - size;
  }

  take(bytes: number): number {
    const block = bytes > MAX_POOLED_BYTES ? this.#arena.allocate(bytes) : this.#takeSmall(roundedUp(bytes));
    u32View[block >>> 2] = bytes;
    return block;
  }

  release(block: number): void {
    const bytes = u32View[block >>> 2];
    if (bytes > MAX_POOLED_BYTES) return this.#arena.free(block);
    const list = roundedUp(bytes) >> 3;
    u32View[block >>> 2] = this.#free[list];
    this.#free[list] = block;
  }

  /** What follows the size. Good until the next allocation. */
  contentsOf(block: number): Uint8Array {
    return u8View.subarray(block + 4, block + u32View[block >>> 2]);
  }
}
