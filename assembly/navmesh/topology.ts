// Works out what follows from a mesh's polygons and portals: its corners, vertices, dead ends and components.
import { GENEROUS, Mesh, sideOf } from "./mesh";

/** Goes round the fan that a wall leaves. It is a corner if it spans half a turn or more. */
function markFan(mesh: Mesh, wall: i32): void {
  const x = mesh.xOf(wall);
  const y = mesh.yOf(wall);
  const wallX = mesh.xOf(mesh.after(wall)) - x;
  const wallY = mesh.yOf(mesh.after(wall)) - y;
  let isCorner = false;
  let isPastHalf = false;
  let isWound = false;
  let slotCount = 0;
  let last = wall;
  for (let slot = wall; slot >= 0; slot = mesh.around(slot)) {
    const polygon = mesh.polygon(mesh.slot(slot).polygon);
    slotCount += polygon.end - polygon.first;
    last = mesh.before(slot);
    const dx = mesh.xOf(last) - x;
    const dy = mesh.yOf(last) - y;
    const side = sideOf(wallX, wallY, dx, dy, GENEROUS);
    if (side < 0 || (side == 0 && wallX * dx + wallY * dy < 0)) isCorner = true;
    if (side > 0 && isPastHalf) isWound = true;
    if (side < 0) isPastHalf = true;
  }
  // A fan that winds on over itself, as on spiral stairs, passes for the end of a thin wall: a path may turn any way.
  mesh.slot(wall).twin = ~(isWound ? mesh.after(wall) : last);
  for (let slot = wall; slot >= 0; slot = mesh.around(slot)) mesh.slot(slot).corner = isCorner ? wall : -1;
  mesh.mostSlots = max(mesh.mostSlots, slotCount);
}

/** The wall that leaves a slot's fan; -1 if the fan is closed. */
function wallOf(mesh: Mesh, start: i32): i32 {
  for (let slot = start; ;) {
    const twin = mesh.slot(slot).twin;
    if (twin < 0) return slot;
    slot = mesh.after(twin);
    if (slot == start) return -1;
  }
  return -1;
}

/** Peels off polygons that have one portal left, until none has. Until then, a polygon's `exit` counts them down from -1. */
function markDeadEnds(mesh: Mesh): void {
  for (let slot = 0; slot < mesh.slotCount; slot++)
    mesh.polygon(mesh.slot(slot).polygon).exit -= <i32>(mesh.slot(slot).twin >= 0);
  for (let first = 0; first < mesh.polygonCount; first++) {
    for (let polygon = mesh.polygon(first); polygon.exit == -2; polygon.exit++) {
      let slot = polygon.first;
      while (mesh.slot(slot).twin < 0 || mesh.polygon(mesh.beyond(slot)).exit >= 0) slot++;
      polygon.exit = mesh.beyond(slot);
      polygon = mesh.polygon(polygon.exit);
    }
  }
  for (let id = 0; id < mesh.polygonCount; id++) mesh.polygon(id).exit = max(mesh.polygon(id).exit, -1);
}

/** For a polygon that is new in a mesh, once all portals have been joined. */
export function markPolygon(mesh: Mesh, base: Mesh, id: i32): void {
  const polygon = mesh.polygon(id);
  polygon.exit = base.polygon(polygon.base).exit;
  mesh.mostSlots = max(mesh.mostSlots, polygon.end - polygon.first);
  for (let start = polygon.first; start < polygon.end; start++) {
    const wall = wallOf(mesh, start);
    if (wall >= 0) {
      markFan(mesh, wall);
      continue;
    }
    let slot = start;
    do mesh.slot(slot).corner = -1;
    while ((slot = mesh.around(slot)) != start);
  }
}

/** For a new mesh, of which only the points, the twins and the polygons' slots have been written. */
export function markMesh(mesh: Mesh): void {
  for (let id = 0; id < mesh.polygonCount; id++) {
    const polygon = mesh.polygon(id);
    polygon.base = id;
    polygon.firstLink = polygon.exit = -1;
    for (let each = polygon.first; each < polygon.end; each++) {
      const slot = mesh.slot(each);
      slot.polygon = id;
      slot.corner = slot.vertex = -1;
    }
    mesh.mostSlots = max(mesh.mostSlots, polygon.end - polygon.first);
  }
  markDeadEnds(mesh);
  for (let start = 0; start < mesh.slotCount; start++) {
    if (mesh.slot(start).vertex >= 0) continue;
    const wall = wallOf(mesh, start);
    if (wall >= 0) markFan(mesh, wall);
    for (let slot = wall >= 0 ? wall : start; slot >= 0 && mesh.slot(slot).vertex < 0; slot = mesh.around(slot))
      mesh.slot(slot).vertex = mesh.vertexCount;
    mesh.vertexCount++;
  }
}

/** Numbers the sets of polygons that portals join. */
export function labelComponents(mesh: Mesh): void {
  mesh.componentCount = 0;
  mesh.beginVisit();
  for (let id = 0, done = 0; id < mesh.polygonCount; id++) {
    if (mesh.polygon(id).visit == mesh.visit || mesh.polygon(id).end == 0) continue;
    for (mesh.enlist(id); done < mesh.visitedCount; done++) {
      const polygon = mesh.polygon(mesh.visited[done]);
      polygon.component = mesh.componentCount;
      for (let slot = polygon.first; slot < polygon.end; slot++) {
        const twin = mesh.slot(slot).twin;
        if (twin >= 0) mesh.enlist(mesh.slot(twin).polygon);
      }
    }
    mesh.componentCount++;
  }
}
