// Owners of kernel memory. Nothing outside this folder sees an address.
import { allocate, free } from "./allocator.js";
import { buffer, u32View, u8View } from "./instance.js";

let finalizer: FinalizationRegistry<Arena> | undefined;

/** Blocks that are freed together. An arena takes its children with it. */
export class Arena {
  readonly #sizeOfBlock = new Map<number, number>();
  readonly #children = new Set<Arena>();
  readonly #parent: Arena | undefined;
  disposed = false;
  /** The last chance to read the blocks of an owner that has been collected. It must not hold that owner. */
  declare beforeCollection?: () => void;

  constructor(parent?: Arena) {
    this.#parent = parent;
    if (parent) parent.#children.add(this);
  }

  /** Runs `build` with a new arena, which is disposed if it throws. */
  static build<T>(parent: Arena | undefined, build: (arena: Arena) => T): T {
    const arena = new Arena(parent);
    try {
      return build(arena);
    } catch (error) {
      arena.dispose();
      throw error;
    }
  }

  /** Runs `work` with an arena that lasts just as long. */
  static scoped<T>(work: (arena: Arena) => T): T {
    const arena = new Arena();
    try {
      return work(arena);
    } finally {
      arena.dispose();
    }
  }

  /** Disposes of this arena some time after `owner` has been collected. */
  disposeAfter(owner: object): void {
    if (typeof FinalizationRegistry === "undefined") return;
    finalizer ??= new FinalizationRegistry((arena) => {
      arena.beforeCollection?.();
      arena.dispose();
    });
    finalizer.register(owner, this, this);
  }

  allocate(bytes: number): number {
    const ptr = allocate(bytes);
    this.#sizeOfBlock.set(ptr, bytes);
    return ptr;
  }

  free(ptr: number): void {
    free(ptr, this.#sizeOfBlock.get(ptr)!);
    this.#sizeOfBlock.delete(ptr);
  }

  dispose(): void {
    if (this.disposed) return;
    this.disposed = true;
    finalizer?.unregister(this);
    for (const child of this.#children) child.dispose();
    for (const [ptr, bytes] of this.#sizeOfBlock) free(ptr, bytes);
    this.#sizeOfBlock.clear();
    if (this.#parent) this.#parent.#children.delete(this);
  }
}

export type NumberArray = Uint8Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

export interface ArrayType<View> {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): View;
  readonly BYTES_PER_ELEMENT: number;
}

/** A typed array in kernel memory. It is missing until it is given a length; a refused allocation changes nothing. */
export class KernelArray<View extends NumberArray | BigUint64Array> {
  readonly #arena: Arena;
  readonly #type: ArrayType<View>;
  /** The address of the struct field that points here, or 0. */
  readonly #fieldPtr: number;
  #view: View | undefined;
  #buffer: ArrayBuffer | undefined;
  ptr = 0;
  length = 0;

  constructor(arena: Arena, type: ArrayType<View>, fieldPtr = 0) {
    this.#arena = arena;
    this.#type = type;
    this.#fieldPtr = fieldPtr;
  }

  get exists(): boolean {
    return this.ptr !== 0;
  }

  /** Good until the next allocation. */
  get view(): View {
    return this.#buffer === buffer ? this.#view! : this.#renewView();
  }

  #renewView(): View {
    this.#buffer = buffer;
    return (this.#view = new this.#type(buffer, this.ptr, this.length));
  }

  /** Sets the length and keeps the values. New ones are `fill`, or arbitrary if that is not given. */
  resize(length: number, fill?: View[number]): this {
    const width = this.#type.BYTES_PER_ELEMENT;
    const kept = Math.min(this.length, length);
    const ptr = this.#arena.allocate(length * width);
    u8View.copyWithin(ptr, this.ptr, this.ptr + kept * width);
    this.#moveTo(ptr, length);
    if (fill !== undefined) this.view.fill(fill as never, kept);
    return this;
  }

  /** Makes the length at least `length`, with room to spare unless it is the first time. */
  reserve(length: number, fill?: View[number]): this {
    if (length <= this.length && this.exists) return this;
    return this.resize(Math.max(length, Math.ceil(this.length * 1.5)), fill);
  }

  /** Copies values in, from index 0 on. */
  assign(values: ArrayLike<number>): this {
    const view = this.reserve(values.length).view as NumberArray;
    // For a few values `set` costs more than it saves.
    if (values.length > 8) view.set(values);
    else for (let i = 0; i < values.length; i++) view[i] = values[i];
    return this;
  }

  /** Takes the values of another array from `first` up to `end`, or all of them. It is missing if that one is. */
  copyFrom(source: KernelArray<View>, first = 0, end = source.length): void {
    if (!source.exists) return this.release();
    if (!this.exists || this.length < source.length) {
      this.resize(source.length);
      [first, end] = [0, source.length];
    }
    const width = this.#type.BYTES_PER_ELEMENT;
    u8View.copyWithin(this.ptr + first * width, source.ptr + first * width, source.ptr + end * width);
  }

  /** A copy of the first `count` values, outside kernel memory. */
  copy(count: number): ReturnType<View["slice"]> {
    return this.view.slice(0, count) as ReturnType<View["slice"]>;
  }

  /** In an array of addresses: a missing array that one of them will point to. This one must then keep its length. */
  pointee<Values extends NumberArray>(index: number, type: ArrayType<Values>): KernelArray<Values> {
    return new KernelArray(this.#arena, type, this.ptr + 4 * index);
  }

  release(): void {
    this.#moveTo(0, 0);
  }

  #moveTo(ptr: number, length: number): void {
    if (this.exists) this.#arena.free(this.ptr);
    this.ptr = ptr;
    this.length = length;
    this.#buffer = undefined;
    if (this.#fieldPtr) u32View[this.#fieldPtr >>> 2] = ptr;
  }
}

/** The base of the generated twins of the kernel's `@shared` classes. All fields start as 0. */
export class Struct {
  declare readonly arena: Arena;
  declare readonly ptr: number;
  /** Where it starts in views of 32-bit and of 64-bit elements. */
  declare protected readonly index32: number;
  declare protected readonly index64: number;

  constructor(arena: Arena, bytes: number) {
    this.arena = arena;
    this.ptr = arena.allocate(bytes);
    this.index32 = this.ptr >>> 2;
    this.index64 = this.ptr >>> 3;
    u8View.fill(0, this.ptr, this.ptr + bytes);
  }

  protected array<View extends NumberArray | BigUint64Array>(offset: number, type: ArrayType<View>): KernelArray<View> {
    return new KernelArray(this.arena, type, this.ptr + offset);
  }

  protected point<Part extends Struct>(offset: number, part: Part): Part {
    u32View[(this.ptr + offset) >>> 2] = part.ptr;
    return part;
  }
}
