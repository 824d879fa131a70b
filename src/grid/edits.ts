// Changes to a grid. Each checks its input and makes room before it writes anything.
import { checkBoolean } from "../base/checks.js";
import { WayfareError } from "../base/errors.js";
import { directionTo, joinCell, Labels } from "../kernel/generated/bindings.js";
import type { Place } from "../search/types.js";
import type { GridCore } from "./core.js";

function coarsen({ components }: GridCore): void {
  if (components.labels === Labels.Exact) components.labels = Labels.Coarse;
}

export function allowStep(core: GridCore, fromPlace: Place, toPlace: Place, allowed: boolean): void {
  const { grid } = core;
  const [from, to] = [core.spotOf(fromPlace, "from"), core.spotOf(toPlace, "to")];
  checkBoolean(allowed, "allowed");
  const [a, b] = [core.pointOf(from), core.pointOf(to)];
  const direction = directionTo(grid, a.x, a.y, b.x - a.x, b.y - a.y);
  if (direction < 0)
    throw new WayfareError("invalid-input", `(${a.x}, ${a.y}) and (${b.x}, ${b.y}) are not neighbours`);

  const wasAllowed = !grid.barred.exists || !((grid.barred.view[from] >> direction) & 1);
  if (allowed !== wasAllowed) {
    grid.barred.reserve(core.nodeCount, 0).view[from] ^= 1 << direction;
    core.barredCount += allowed ? -1 : 1;
    if (allowed) joinCell(grid, from);
    else coarsen(core);
  }
  core.revision++;
}
