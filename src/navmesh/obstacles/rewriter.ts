// Writes new pieces for some base polygons into the live mesh, in the room that old ones have left.
import * as kernel from "../../kernel/generated/bindings.js";
import { PolygonField, SlotField } from "../../kernel/generated/bindings.js";
import { type MeshStore, ofPolygon, ofSlot } from "../store.js";
import type { CutEdge } from "./cut.js";
import type { NewSlot } from "./seams.js";

export class Rewriter {
  readonly #store: MeshStore;
  readonly #freePolygons: number[] = [];
  /** The first slots of the free runs of each length. */
  readonly #freeRuns: number[][] = [];
  /** For each portal of a base polygon that has been rewritten: the live slot of each stretch of its seam. */
  readonly #stretches = new Map<number, (number | undefined)[]>();

  constructor(store: MeshStore) {
    this.#store = store;
  }

  /** Makes room for some pieces, so that `write` cannot fail. */
  reserve(pieces: readonly NewSlot[][]): void {
    const { live } = this.#store;
    const slotCount = pieces.reduce((count, piece) => count + piece.length, live.slotCount);
    live.points.reserve(2 * slotCount);
    live.slots.reserve(ofSlot(slotCount, 0));
    live.polygons.reserve(ofPolygon(live.polygonCount + pieces.length, 0));
    live.visited.reserve(live.polygonCount + pieces.length);
  }

  #release(base: number): void {
    const { live, blueprint } = this.#store;
    const polygons = live.polygons.view;
    for (const polygon of this.#store.piecesOf(base)) {
      const [first, end] = [
        polygons[ofPolygon(polygon, PolygonField.First)],
        polygons[ofPolygon(polygon, PolygonField.End)],
      ];
      (this.#freeRuns[end - first] ??= []).push(first);
      this.#freePolygons.push(polygon);
      polygons.fill(0, ofPolygon(polygon, 0), ofPolygon(polygon + 1, 0));
    }
    const { starts } = blueprint.polygons;
    for (let slot = starts[base]; slot < starts[base + 1]; slot++) this.#stretches.set(slot, []);
  }

  /** All its edges are walls for now. */
  #add(base: number, piece: readonly NewSlot[], slotOfEdge: Map<CutEdge, number>): number {
    const { live } = this.#store;
    const [points, slots] = [live.points.view, live.slots.view];
    const polygon = this.#freePolygons.pop() ?? live.polygonCount++;
    const first = this.#freeRuns[piece.length]?.pop() ?? (live.slotCount += piece.length) - piece.length;
    // The kernel's `Polygon` and `Slot`.
    live.polygons.view.set([first, first + piece.length, base, 0, -1, -1, 0], ofPolygon(polygon, 0));
    piece.forEach(({ point, edge, stretch }, i) => {
      points[2 * (first + i)] = point.x;
      points[2 * (first + i) + 1] = point.y;
      slots.set([-1, polygon, -1, point.vertex], ofSlot(first + i, 0));
      if (stretch >= 0) this.#stretches.get(edge.portal)![stretch] = first + i;
      else if (edge.twin) slotOfEdge.set(edge, first + i);
    });
    return polygon;
  }

  #joinPortals(base: number): void {
    const { starts, twins } = this.#store.blueprint.polygons;
    const slots = this.#store.live.slots.view;
    for (let portal = starts[base]; portal < starts[base + 1]; portal++) {
      const others = this.#stretches.get(twins[portal]) ?? [twins[portal]];
      this.#stretches.get(portal)!.forEach((slot, stretch) => {
        const other = others[stretch];
        if (other === undefined) return;
        slots[ofSlot(slot!, SlotField.Twin)] = other;
        slots[ofSlot(other, SlotField.Twin)] = slot!;
      });
    }
  }

  /**
   * Gives new polygons their components, if it is plain from their surroundings that no old one has split or merged:
   * each group of them borders on one component at most, and no two groups on the same. Returns whether it is.
   */
  #label(added: ReadonlySet<number>): boolean {
    const store = this.#store;
    const { live } = store;
    const [slots, polygons] = [live.slots.view, live.polygons.view];
    const bordered = new Set<number>();
    for (const first of added) {
      if (store.fieldOf(first, PolygonField.Component) >= 0) continue;
      const [group, outside] = [new Set([first]), new Set<number>()];
      for (const polygon of group) {
        for (
          let slot = store.fieldOf(polygon, PolygonField.First);
          slot < store.fieldOf(polygon, PolygonField.End);
          slot++
        ) {
          const twin = slots[ofSlot(slot, SlotField.Twin)];
          if (twin < 0) continue;
          const next = slots[ofSlot(twin, SlotField.Polygon)];
          if (added.has(next)) group.add(next);
          else outside.add(store.fieldOf(next, PolygonField.Component));
        }
      }
      const [component = live.componentCount++] = outside;
      if (outside.size > 1 || bordered.has(component) || component >= 2 ** 30) return false;
      bordered.add(component);
      for (const polygon of group) polygons[ofPolygon(polygon, PolygonField.Component)] = component;
    }
    return true;
  }

  /** The seams with all other base polygons must stay as they are. */
  write(piecesOfBase: ReadonlyMap<number, readonly NewSlot[][]>): void {
    const store = this.#store;
    const slotOfEdge = new Map<CutEdge, number>();
    for (const base of piecesOfBase.keys()) this.#release(base);
    for (const [base, pieces] of piecesOfBase)
      store.pieces.set(
        base,
        pieces.map((piece) => this.#add(base, piece, slotOfEdge)),
      );
    for (const [{ twin }, slot] of slotOfEdge)
      store.live.slots.view[ofSlot(slot, SlotField.Twin)] = slotOfEdge.get(twin!)!;
    for (const base of piecesOfBase.keys()) this.#joinPortals(base);
    const added = new Set([...piecesOfBase.keys()].flatMap((base) => store.piecesOf(base)));
    for (const polygon of added) kernel.markPolygon(store.live, this.#store.base, polygon);
    store.isLabelled &&= this.#label(added);
  }
}
