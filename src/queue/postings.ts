// A list of 32-bit serial numbers for each bucket, in under 3 bytes a number if those of one list lie close together.
//
// A list is a chain of 32-byte chunks, newest first. A chunk holds the next chunk, a base, and up to 12 16-bit offsets
// from that base, which are never 0. Chunks lie in pages, so that growing copies nothing. Chunk 0 ends a chain.

const PAGE_BITS = 8;
const CHUNK_INTS = 8;
const [NEXT, BASE] = [0, 1];
/** Where the offsets lie in a chunk, counted in 16 bits. */
const [FIRST_OFFSET, END_OFFSET] = [4, 16];
const MAX_OFFSET = 0xffff;

const startOf = (chunk: number): number => (chunk & ((1 << PAGE_BITS) - 1)) * CHUNK_INTS;

export class Postings {
  /** The newest chunk of each bucket. */
  #heads = new Int32Array(0);
  readonly #ints: Int32Array[] = [];
  readonly #offsets: Uint16Array[] = [];
  #firstFree = 0;
  #chunkCount = 0;
  /** The numbers in all lists together. */
  size = 0;
  /** What the last `read` found, and beyond that what earlier ones did. */
  readonly found: number[] = [];
  /** Keeps the compiler from dropping the loads that prefetch. */
  prefetchSum = 0;

  constructor() {
    this.#takeChunk();
  }

  get bucketCount(): number {
    return this.#heads.length;
  }

  reserve(bucketCount: number): void {
    if (bucketCount <= this.#heads.length) return;
    const heads = new Int32Array(Math.ceil(1.25 * bucketCount));
    heads.set(this.#heads);
    this.#heads = heads;
  }

  #takeChunk(): number {
    const chunk = this.#firstFree || this.#chunkCount++;
    if (chunk >> PAGE_BITS === this.#ints.length) {
      const page = new Int32Array(CHUNK_INTS << PAGE_BITS);
      this.#ints.push(page);
      this.#offsets.push(new Uint16Array(page.buffer));
    }
    this.#firstFree = this.#ints[chunk >> PAGE_BITS][startOf(chunk) + NEXT];
    return chunk;
  }

  /** Returns false if the newest chunk has no place for it. */
  #append(chunk: number, serial: number): boolean {
    const start = startOf(chunk);
    const offset = (serial - this.#ints[chunk >> PAGE_BITS][start + BASE]) >>> 0;
    const offsets = this.#offsets[chunk >> PAGE_BITS];
    if (offset === 0 || offset > MAX_OFFSET || offsets[2 * start + END_OFFSET - 1] !== 0) return false;
    let slot = 2 * start + FIRST_OFFSET;
    while (offsets[slot] !== 0) slot++;
    offsets[slot] = offset;
    return true;
  }

  add(bucket: number, serial: number): void {
    const head = this.#heads[bucket];
    this.size++;
    if (head !== 0 && this.#append(head, serial)) return;
    const chunk = (this.#heads[bucket] = this.#takeChunk());
    const ints = this.#ints[chunk >> PAGE_BITS];
    ints[startOf(chunk) + NEXT] = head;
    ints[startOf(chunk) + BASE] = serial - 1;
    this.#append(chunk, serial);
  }

  /** Adds a number to the first `count` of some buckets. */
  addToAll(buckets: Int32Array, count: number, serial: number): void {
    // In a loop without branches, the cache misses overlap.
    for (let i = 0; i < count; i++) {
      const head = this.#heads[buckets[i]];
      this.prefetchSum ^= this.#ints[head >> PAGE_BITS][startOf(head)];
    }
    for (let i = 0; i < count; i++) this.add(buckets[i], serial);
  }

  /** Puts a bucket's numbers in `found`, newest first, and returns their count. */
  read(bucket: number): number {
    let count = 0;
    for (let chunk = this.#heads[bucket] ?? 0; chunk !== 0;) {
      const start = startOf(chunk);
      const ints = this.#ints[chunk >> PAGE_BITS];
      const offsets = this.#offsets[chunk >> PAGE_BITS];
      for (let slot = 2 * start + END_OFFSET - 1; slot >= 2 * start + FIRST_OFFSET; slot--) {
        if (offsets[slot] !== 0) this.found[count++] = (ints[start + BASE] + offsets[slot]) | 0;
      }
      chunk = ints[start + NEXT];
    }
    return count;
  }

  /** Keeps only the numbers of a bucket that pass a test. Returns how many it had. */
  filter(bucket: number, passes: (serial: number) => boolean): number {
    const count = this.read(bucket);
    for (let chunk = this.#heads[bucket]; chunk !== 0;) {
      const ints = this.#ints[chunk >> PAGE_BITS];
      const start = startOf(chunk);
      const next = ints[start + NEXT];
      for (let i = 0; i < CHUNK_INTS; i++) ints[start + i] = 0;
      ints[start + NEXT] = this.#firstFree;
      this.#firstFree = chunk;
      chunk = next;
    }
    this.#heads[bucket] = 0;
    this.size -= count;
    for (let i = count - 1; i >= 0; i--) if (passes(this.found[i])) this.add(bucket, this.found[i]);
    return count;
  }
}
