// What edges held when routes over them were found. All routes that saw an edge the same share one version of it.
//
// A version is a row of float32: how many steps use it, and then the values that `Value` names. Rows lie in pages, so
// that growing copies nothing. A free row holds the id of the next free one where its first value was.

const PAGE_BITS = 10;
const PAGE_ROWS = 1 << PAGE_BITS;
const NONE = -1;

/** The index of each value of a version. The named columns follow. */
export const enum Value {
  /** `FOLLOWS_DURATION` unless it was given. */
  Cost,
  Length,
  Speed,
  FirstExtra,
}

export const FOLLOWS_DURATION = -1;

interface Page {
  floats: Float32Array;
  ints: Int32Array;
  /** The values in a row. A graph may have gained columns since. */
  width: number;
}

export class EdgeVersions {
  readonly #pages: Page[] = [];
  /** For each edge, the version that was last asked for, and the XOR of its two nodes. */
  #ofEdge = new Int32Array(0);
  #width = 0;
  #firstFree = NONE;

  #addPage(): void {
    const width = this.#width;
    const floats = new Float32Array(PAGE_ROWS * (width + 1));
    const ints = new Int32Array(floats.buffer);
    this.#firstFree = (this.#pages.push({ floats, ints, width }) - 1) << PAGE_BITS;
    for (let row = 0; row < PAGE_ROWS; row++)
      ints[row * (width + 1) + 1] = row + 1 < PAGE_ROWS ? this.#firstFree + row + 1 : NONE;
  }

  #holds(version: number, values: Float32Array): boolean {
    const page = this.#pages[version >> PAGE_BITS];
    if (page?.width !== values.length) return false;
    const start = startOf(page, version);
    for (let i = 0; i < values.length; i++) if (page.floats[start + 1 + i] !== values[i]) return false;
    return page.ints[start] > 0;
  }

  /** Makes room for the edges of a graph. */
  reserve(edgeCount: number): void {
    if (2 * edgeCount <= this.#ofEdge.length) return;
    const wider = new Int32Array(3 * edgeCount + (edgeCount & 1));
    wider.set(this.#ofEdge);
    this.#ofEdge = wider;
  }

  /** A version of an edge that has these values, for one more step to use. */
  obtain(edge: number, ends: number, values: Float32Array): number {
    let version = this.#ofEdge[2 * edge];
    this.#ofEdge[2 * edge + 1] = ends;
    if (!this.#holds(version, values)) {
      if (values.length !== this.#width) [this.#width, this.#firstFree] = [values.length, NONE];
      if (this.#firstFree === NONE) this.#addPage();
      version = this.#ofEdge[2 * edge] = this.#firstFree;
      const page = this.#pages[version >> PAGE_BITS];
      const start = startOf(page, version);
      this.#firstFree = page.ints[start + 1];
      for (let i = 0; i < values.length; i++) page.floats[start + 1 + i] = values[i];
    }
    return this.retain(version);
  }

  retain(version: number): number {
    const page = this.#pages[version >> PAGE_BITS];
    page.ints[startOf(page, version)]++;
    return version;
  }

  release(version: number): void {
    const page = this.#pages[version >> PAGE_BITS];
    const start = startOf(page, version);
    if (--page.ints[start] > 0 || page.width !== this.#width) return;
    page.ints[start + 1] = this.#firstFree;
    this.#firstFree = version;
  }

  /** A column that the graph lacked then is 0. */
  read(version: number, into: Float32Array): Float32Array {
    const page = this.#pages[version >> PAGE_BITS];
    const start = startOf(page, version) + 1;
    for (let i = 0; i < into.length; i++) into[i] = i < page.width ? page.floats[start + i] : 0;
    return into;
  }

  /** The node at the other end of an edge that has a version. */
  across(edge: number, node: number): number {
    return node ^ this.#ofEdge[2 * edge + 1];
  }
}

const startOf = ({ width }: Page, version: number): number => (version & (PAGE_ROWS - 1)) * (width + 1);
