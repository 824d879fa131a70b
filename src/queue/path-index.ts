// Which held paths cross a cell or an edge.
//
// Every crossing is an entry in one log, and points back to the previous entry for the same element. Dropping a path
// only marks it. Once half the log is dead, its oldest pages are cut off and their live paths written again, a page at
// a time, so no call takes long. A pointer into a page that is gone ends its list.

const PAGE_ENTRIES = 4096;

/** A path in the log. */
export interface IndexedPath<Owner> {
  owner: Owner | undefined;
  elements: Int32Array;
}

interface Page<Owner> {
  /** How far back the previous entry for the same element is; 0 for none. */
  backs: Uint32Array;
  /** Indexes into `paths`. */
  pathIndexes: Uint16Array;
  paths: IndexedPath<Owner>[];
}

/** An owner has at most one path in one index, and keeps its entry itself. */
export class PathIndex<Owner extends { indexed: IndexedPath<Owner> | undefined }> {
  /** The position of each element's newest entry. Positions only ever grow, beyond 32 bits in a long game. */
  #newest = new Float64Array(0);
  readonly #pages: Page<Owner>[] = [];
  /** The positions of the first page's first entry, which is above 0, and of the next entry. */
  #start = PAGE_ENTRIES;
  #end = PAGE_ENTRIES;
  #liveEntries = 0;

  /** Of all paths that cross anything. */
  get owners(): Set<Owner> {
    const owners = new Set<Owner>();
    for (const { paths } of this.#pages) for (const { owner } of paths) if (owner) owners.add(owner);
    return owners;
  }

  get isEmpty(): boolean {
    return this.#liveEntries === 0;
  }

  /** `elements` are ids below `elementCount`. */
  add(owner: Owner, elements: Int32Array, elementCount: number): void {
    if (elementCount > this.#newest.length) {
      const newest = new Float64Array(Math.max(elementCount, 2 * this.#newest.length));
      newest.set(this.#newest);
      this.#newest = newest;
    }
    this.#liveEntries += elements.length;
    this.#write(owner, elements);
    this.#compact(elements.length);
  }

  remove(owner: Owner): void {
    const path = owner.indexed;
    if (!path) return;
    owner.indexed = undefined;
    path.owner = undefined;
    this.#liveEntries -= path.elements.length;
    this.#compact(path.elements.length);
  }

  /** Adds the owners of the paths that cross an element to a set. */
  collect(element: number, into: Set<Owner>): void {
    for (let position = this.#newest[element] ?? 0; position >= this.#start;) {
      const offset = position - this.#start;
      const { backs, pathIndexes, paths } = this.#pages[Math.floor(offset / PAGE_ENTRIES)];
      const slot = offset % PAGE_ENTRIES;
      const { owner } = paths[pathIndexes[slot]];
      if (owner) into.add(owner);
      position = backs[slot] === 0 ? 0 : position - backs[slot];
    }
  }

  #write(owner: Owner, elements: Int32Array): void {
    const path = (owner.indexed = { owner, elements });
    const newest = this.#newest;
    const start = this.#start;
    for (let i = 0; i < elements.length;) {
      let position = this.#end;
      let slot = (position % PAGE_ENTRIES) | 0;
      if (slot === 0)
        this.#pages.push({
          backs: new Uint32Array(PAGE_ENTRIES),
          pathIndexes: new Uint16Array(PAGE_ENTRIES),
          paths: [],
        });
      const { backs, pathIndexes, paths } = this.#pages[this.#pages.length - 1];
      const pathIndex = paths.push(path) - 1;
      for (const stop = Math.min(elements.length, i + PAGE_ENTRIES - slot); i < stop; i++, slot++, position++) {
        const previous = newest[elements[i]];
        newest[elements[i]] = position;
        backs[slot] = previous >= start ? position - previous : 0;
        pathIndexes[slot] = pathIndex;
      }
      this.#end = position;
    }
  }

  /** Cuts off enough pages to keep up with a change of `entries`. */
  #compact(entries: number): void {
    for (
      let cut = 0;
      cut <= 2 * entries && this.#end - this.#start > 2 * (this.#liveEntries + PAGE_ENTRIES);
      cut += PAGE_ENTRIES
    ) {
      this.#start += PAGE_ENTRIES;
      for (const path of this.#pages.shift()!.paths) {
        const { owner } = path;
        path.owner = undefined;
        if (owner) this.#write(owner, path.elements);
      }
    }
  }
}
