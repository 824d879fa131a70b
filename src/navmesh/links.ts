// A mesh's links, and the kernel's list of them, which catches up with edits when it is next needed.
import { MESH_LINK_SLOTS, type MeshStruct, PolygonField } from "../kernel/generated/bindings.js";
import type { Locator } from "./locator.js";
import { type MeshStore, ofPolygon } from "./store.js";

/** A point of a base polygon. */
export interface LinkEnd {
  x: number;
  y: number;
  base: number;
}

export interface MeshLink {
  id: number;
  from: LinkEnd;
  to: LinkEnd;
  cost: number;
}

/** A link with the polygons of its ends in some mesh. */
export type PlacedLink = [link: MeshLink, polygon: number, exitPolygon: number];

/** The polygons of the mesh must have no links yet. */
export function writeLinks(mesh: MeshStruct, links: readonly PlacedLink[]): void {
  const values = mesh.links.reserve(MESH_LINK_SLOTS * links.length).view;
  const polygons = mesh.polygons.view;
  links.forEach(([{ id, from, to, cost }, polygon, exitPolygon], index) => {
    const first = ofPolygon(polygon, PolygonField.FirstLink);
    // The kernel's `MeshLink`.
    values.set([from.x, from.y, polygon, to.x, to.y, exitPolygon, cost, id, polygons[first]], MESH_LINK_SLOTS * index);
    polygons[first] = index;
  });
  mesh.linkCount = links.length;
}

export class Links {
  /** In order of id. */
  readonly all = new Map<number, MeshLink>();
  nextId = 0;
  readonly #store: MeshStore;
  readonly #locator: Locator;
  /** For each link, the live polygons of its ends; -1 under an obstacle. Missing if an edit may have changed them. */
  readonly #homes = new Map<number, PlacedLink>();
  readonly #linksOfBase = new Map<number, Set<number>>();
  /** Those that the kernel has. */
  #written: PlacedLink[] = [];
  #isStale = false;

  constructor(store: MeshStore, locator: Locator) {
    this.#store = store;
    this.#locator = locator;
  }

  add(link: MeshLink): void {
    this.all.set(link.id, link);
    this.nextId = link.id + 1;
    for (const { base } of [link.from, link.to])
      this.#linksOfBase.set(base, (this.#linksOfBase.get(base) ?? new Set<number>()).add(link.id));
    this.#isStale = true;
  }

  remove({ id, from, to }: MeshLink): void {
    for (const list of [this.all, this.#homes, this.#linksOfBase.get(from.base)!, this.#linksOfBase.get(to.base)!])
      list.delete(id);
    this.#isStale = true;
  }

  /** For a base polygon that has new pieces. */
  noteRewrite(base: number): void {
    for (const id of this.#linksOfBase.get(base) ?? []) {
      this.#homes.delete(id);
      this.#isStale = true;
    }
  }

  /** An end on the rim of its base polygon may lie in a piece of the next one. */
  #polygonOf({ x, y, base }: LinkEnd): number {
    const store = this.#store;
    const point = this.#locator.siteIn(base, base, { x, y, height: NaN }, store.base);
    const own = store.piecesOf(base).find((polygon) => this.#locator.siteIn(polygon, base, point).distance === 0);
    return own ?? this.#locator.nearest(point, 0)?.polygon ?? -1;
  }

  #placed(link: MeshLink): PlacedLink {
    if (!this.#homes.has(link.id))
      this.#homes.set(link.id, [link, this.#polygonOf(link.from), this.#polygonOf(link.to)]);
    return this.#homes.get(link.id)!;
  }

  /** Whether a link is there, with no obstacle on either end. */
  isOpen(id: number): boolean {
    const link = this.all.get(id);
    return link !== undefined && link.cost < Infinity && !this.#placed(link).includes(-1);
  }

  /** Brings the kernel's list up to date, and returns it. */
  refresh(): readonly PlacedLink[] {
    if (!this.#isStale) return this.#written;
    const { live } = this.#store;
    const open = [...this.all.values()].filter(({ id }) => this.isOpen(id)).map((link) => this.#placed(link));
    live.links.reserve(MESH_LINK_SLOTS * open.length);
    for (const [, polygon] of this.#written) live.polygons.view[ofPolygon(polygon, PolygonField.FirstLink)] = -1;
    writeLinks(live, (this.#written = open));
    this.#isStale = false;
    return open;
  }

  /** The components that can be reached from some live polygons, by walking and by links. */
  reachFrom(polygons: readonly number[]): Set<number> {
    const store = this.#store;
    const reached = new Set(polygons.map((polygon) => store.componentOf(polygon)));
    const exits = new Map<number, number[]>();
    for (const [, polygon, exitPolygon] of this.refresh()) {
      const [from, to] = [store.componentOf(polygon), store.componentOf(exitPolygon)];
      if (from !== to && !exits.get(from)?.push(to)) exits.set(from, [to]);
    }
    for (const component of reached) for (const next of exits.get(component) ?? []) reached.add(next);
    return reached;
  }
}
