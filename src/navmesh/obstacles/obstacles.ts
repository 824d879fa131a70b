// The obstacles that come and go. Each is cut out of the base polygons that it lies on, so an edit rebuilds only those
// and their neighbours, and the live mesh depends only on the obstacles that are there.
import type { Point } from "../../search/types.js";
import { toPlan } from "../axes.js";
import { offset } from "../build/offset.js";
import { ringOf } from "../build/rings.js";
import type { Links } from "../links.js";
import type { Locator } from "../locator.js";
import { type Box, boxOf, type Ring } from "../plane.js";
import type { MeshStore } from "../store.js";
import { type Cut, cutOut } from "./cut.js";
import { footprintOf } from "./footprint.js";
import { Rewriter } from "./rewriter.js";
import { Seams } from "./seams.js";

export interface Obstacle {
  id: number;
  /** As it was given. */
  polygon: Point[];
  /** Once it has been grown by the radius. */
  rings: Ring[];
  box: Box;
  bases: number[];
}

/** A base polygon that has obstacles on it, in order of id. */
interface Covered {
  obstacles: Obstacle[];
  cut: Cut;
}

export class Obstacles {
  /** In order of id. */
  readonly all = new Map<number, Obstacle>();
  nextId = 0;
  readonly #store: MeshStore;
  readonly #locator: Locator;
  readonly #links: Links;
  readonly #rewriter: Rewriter;
  readonly #covered = new Map<number, Covered>();

  constructor(store: MeshStore, locator: Locator, links: Links) {
    this.#store = store;
    this.#locator = locator;
    this.#links = links;
    this.#rewriter = new Rewriter(store);
  }

  isCut(base: number): boolean {
    return this.#covered.has(base);
  }

  /** For a polygon whose points have been checked. It changes nothing. */
  make(id: number, polygon: Point[], name: string): Obstacle {
    const { up, radius } = this.#store.blueprint;
    const ring = ringOf(polygon, up, name);
    const rings = radius > 0 ? offset([ring], radius) : [ring];
    const box = boxOf(rings.flat());
    const plan = polygon.map((point) => toPlan(point, up));
    return { id, polygon, rings, box, bases: footprintOf(this.#store, this.#locator, plan, rings, box) };
  }

  /** Their ids must rise. */
  add(added: readonly Obstacle[]): void {
    const changes = new Map<number, Obstacle[]>();
    for (const obstacle of added) {
      for (const base of obstacle.bases) {
        if (!changes.has(base)) changes.set(base, [...(this.#covered.get(base)?.obstacles ?? [])]);
        changes.get(base)!.push(obstacle);
      }
    }
    this.#rebuild(changes);
    for (const obstacle of added) this.nextId = obstacle.id + 1;
    for (const obstacle of added) this.all.set(obstacle.id, obstacle);
  }

  remove(removed: Obstacle): void {
    const othersOn = (base: number): Obstacle[] =>
      this.#covered.get(base)!.obstacles.filter((obstacle) => obstacle !== removed);
    this.#rebuild(new Map(removed.bases.map((base) => [base, othersOn(base)])));
    this.all.delete(removed.id);
  }

  /** Takes the obstacles that some base polygons are to have. All that can fail comes before the first change. */
  #rebuild(changes: ReadonlyMap<number, Obstacle[]>): void {
    const store = this.#store;
    const cuts = new Map<number, Cut | undefined>();
    for (const [base, obstacles] of changes)
      cuts.set(
        base,
        obstacles.length > 0
          ? cutOut(
              store,
              base,
              obstacles.flatMap(({ rings }) => rings),
            )
          : undefined,
      );
    const seams = new Seams(store, (base) => (cuts.has(base) ? cuts.get(base) : this.#covered.get(base)?.cut));
    const bases = new Set([...changes.keys()].flatMap((base) => [base, ...store.neighborsOf(base)]));
    const pieces = new Map(Array.from(bases, (base) => [base, seams.slotsOf(base)]));
    this.#rewriter.reserve([...pieces.values()].flat());

    this.#rewriter.write(pieces);
    for (const [base, cut] of cuts) {
      if (cut) this.#covered.set(base, { obstacles: changes.get(base)!, cut });
      else this.#covered.delete(base);
    }
    for (const base of bases) this.#links.noteRewrite(base);
  }
}
