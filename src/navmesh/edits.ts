// The edits of a mesh. Each checks its input before it changes anything.
import { checkAmount, checkWhole } from "../base/checks.js";
import { PolygonField } from "../kernel/generated/bindings.js";
import { Effect } from "../search/edit.js";
import type { Point } from "../search/types.js";
import { checkPoint, toPlan } from "./axes.js";
import { checkPolygon } from "./build/rings.js";
import type { MeshCore } from "./core.js";
import type { LinkEnd } from "./links.js";
import { boxOf } from "./plane.js";

export function addObstacle(core: MeshCore, given: readonly Point[]): number {
  const { store, obstacles, elements } = core;
  const obstacle = obstacles.make(obstacles.nextId, checkPolygon(given, store.up, "obstacle"), "of the obstacle");
  obstacles.add([obstacle]);
  core.edited(() => ({
    call: "addObstacle",
    args: [obstacle.polygon],
    effect: Effect.Closes,
    block: elements.blockOf(obstacle.box),
  }));
  return obstacle.id;
}

export function removeObstacle(core: MeshCore, id: number): void {
  const { obstacles, elements } = core;
  const obstacle = obstacles.all.get(checkWhole(id, 0, obstacles.nextId - 1, "The id of an obstacle"));
  if (!obstacle) return;
  obstacles.remove(obstacle);
  core.edited(() => ({
    call: "removeObstacle",
    args: [id],
    effect: Effect.Opens | Effect.Lowers,
    block: elements.blockOf(obstacle.box),
  }));
}

export function addLink(core: MeshCore, from: Point, to: Point, cost: number): number {
  const { store, locator, links, elements } = core;
  const endAt = (point: Point, where: string): LinkEnd => {
    // An obstacle that covers an end does not move it.
    const plan = toPlan(checkPoint(point, store.up, where), store.up);
    const [onBase, live] = [locator.nearestOnBase(plan), locator.nearest(plan)];
    if (!live || live.distance > onBase.distance + store.tolerance)
      return { x: onBase.x, y: onBase.y, base: onBase.polygon };
    const { x, y, polygon } = locator.unpinched(live);
    return { x, y, base: store.fieldOf(polygon, PolygonField.Base) };
  };
  const link = { id: links.nextId, from: endAt(from, "from"), to: endAt(to, "to"), cost: checkAmount(cost, "cost") };
  links.add(link);
  core.edited(() => ({
    call: "addLink",
    args: [checkPoint(from, store.up, "from"), checkPoint(to, store.up, "to"), cost],
    effect: Effect.Opens | Effect.Lowers,
    block: elements.blockOf(boxOf([link.from.x, link.from.y])),
  }));
  return link.id;
}

export function removeLink(core: MeshCore, id: number): void {
  const { links, elements } = core;
  const link = links.all.get(checkWhole(id, 0, links.nextId - 1, "The id of a link"));
  if (!link) return;
  links.remove(link);
  core.edited(() => ({
    call: "removeLink",
    args: [id],
    effect: Effect.Closes,
    block: elements.blockOf(boxOf([link.from.x, link.from.y])),
  }));
}
