// Which held paths cross a cell or an edge.
//
// Every crossing is an entry in one log, and points back to the previous entry for the same place. Dropping a path only
// marks it. Once half the log is dead, its oldest pages are cut off and their live paths written again, a page at a
// time, so no call takes long. A pointer into a page that is gone ends its list.

const PAGE_ENTRIES = 4096;

/** A path in the log. */
interface Tenancy<Owner> {
  owner: Owner | undefined;
  places: Int32Array;
}

interface Page<Owner> {
  /** How far back the previous entry for the same place is; 0 for none. */
  backs: Uint32Array;
  /** Indexes into `tenancies`. */
  tenants: Uint16Array;
  tenancies: Tenancy<Owner>[];
}

export class Crossings<Owner> {
  readonly #tenancyOf = new Map<Owner, Tenancy<Owner>>();
  /** The position of each place's newest entry. Positions only ever grow, beyond 32 bits in a long game. */
  #newest = new Float64Array(0);
  readonly #pages: Page<Owner>[] = [];
  /** The positions of the first page's first entry, which is above 0, and of the next entry. */
  #start = PAGE_ENTRIES;
  #end = PAGE_ENTRIES;
  #liveEntries = 0;

  get owners(): IterableIterator<Owner> {
    return this.#tenancyOf.keys();
  }

  get isEmpty(): boolean {
    return this.#tenancyOf.size === 0;
  }

  /** `places` are ids below `placeCount`. */
  add(owner: Owner, places: Int32Array, placeCount: number): void {
    if (placeCount > this.#newest.length) {
      const newest = new Float64Array(Math.max(placeCount, 2 * this.#newest.length));
      newest.set(this.#newest);
      this.#newest = newest;
    }
    this.#liveEntries += places.length;
    this.#write(owner, places);
    this.#tidy(places.length);
  }

  remove(owner: Owner): void {
    const tenancy = this.#tenancyOf.get(owner);
    if (!tenancy) return;
    this.#tenancyOf.delete(owner);
    tenancy.owner = undefined;
    this.#liveEntries -= tenancy.places.length;
    this.#tidy(tenancy.places.length);
  }

  /** Adds the owners of the paths that cross a place to a set. */
  collect(place: number, into: Set<Owner>): void {
    for (let position = this.#newest[place] ?? 0; position >= this.#start;) {
      const offset = position - this.#start;
      const { backs, tenants, tenancies } = this.#pages[Math.floor(offset / PAGE_ENTRIES)];
      const slot = offset % PAGE_ENTRIES;
      const { owner } = tenancies[tenants[slot]];
      if (owner) into.add(owner);
      position = backs[slot] === 0 ? 0 : position - backs[slot];
    }
  }

  #write(owner: Owner, places: Int32Array): void {
    const tenancy = { owner, places };
    this.#tenancyOf.set(owner, tenancy);
    const newest = this.#newest;
    const start = this.#start;
    for (let i = 0; i < places.length;) {
      let position = this.#end;
      let slot = (position % PAGE_ENTRIES) | 0;
      if (slot === 0)
        this.#pages.push({
          backs: new Uint32Array(PAGE_ENTRIES),
          tenants: new Uint16Array(PAGE_ENTRIES),
          tenancies: [],
        });
      const { backs, tenants, tenancies } = this.#pages[this.#pages.length - 1];
      const tenant = tenancies.push(tenancy) - 1;
      for (const stop = Math.min(places.length, i + PAGE_ENTRIES - slot); i < stop; i++, slot++, position++) {
        const previous = newest[places[i]];
        newest[places[i]] = position;
        backs[slot] = previous >= start ? position - previous : 0;
        tenants[slot] = tenant;
      }
      this.#end = position;
    }
  }

  /** Cuts off enough pages to keep up with a change of `entries`. */
  #tidy(entries: number): void {
    for (
      let cut = 0;
      cut <= 2 * entries && this.#end - this.#start > 2 * (this.#liveEntries + PAGE_ENTRIES);
      cut += PAGE_ENTRIES
    ) {
      this.#start += PAGE_ENTRIES;
      for (const tenancy of this.#pages.shift()!.tenancies) {
        const { owner } = tenancy;
        tenancy.owner = undefined;
        if (owner) this.#write(owner, tenancy.places);
      }
    }
  }
}
