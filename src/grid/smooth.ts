// Pulls a path taut along straight lines.
import { costOfLine, type GridFilterStruct } from "../kernel/generated/bindings.js";
import type { Options } from "../search/query.js";
import { type Route, stepsOf } from "../search/route.js";
import type { Point } from "../search/types.js";
import type { GridCore } from "./core.js";

/** Rounding must not make a line seem more expensive than the steps that it lies on. */
const TOLERANCE_FACTOR = 1 + 1e-9;

/** A cell at which a path starts, turns or ends, with what the path has cost so far. */
interface Bend {
  cell: number;
  /** As the steps count it, by the cell that each enters. */
  stepped: number;
  /** As a line counts it, by its length in each cell. */
  drawn: number;
}

/** The stretches that a legal path walks, between its links. */
function stretchesOf(core: GridCore, filter: GridFilterStruct, route: Route): Bend[][] {
  const [{ nodes }, points, steps] = [route, core.geometry.pointsOf(route), stepsOf(route)];
  const stretches: Bend[][] = [];
  let [stepped, drawn, heading] = [0, 0, NaN];
  nodes.forEach((cell, i) => {
    if (i === 0 || core.store.links.targetsFrom(nodes[i - 1]).includes(cell)) {
      [stepped, drawn, heading] = [0, 0, NaN];
      stretches.push([{ cell, stepped, drawn }]);
      return;
    }
    const bends = stretches.at(-1)!;
    const direction = 3 * (points[i].y - points[i - 1].y) + points[i].x - points[i - 1].x;
    if (direction === heading) bends.pop();
    heading = direction;
    stepped += steps[i - 1].duration;
    drawn += costOfLine(filter, nodes[i - 1], cell);
    bends.push({ cell, stepped, drawn });
  });
  return stretches;
}

/** Goes from bend to bend, each time to about the farthest that a straight line serves as well. */
function pull(filter: GridFilterStruct, bends: Bend[]): Bend[] {
  const serves = (a: Bend, b: Bend): boolean =>
    costOfLine(filter, a.cell, b.cell) <= TOLERANCE_FACTOR * Math.min(b.stepped - a.stepped, b.drawn - a.drawn);
  const last = bends.length - 1;
  const kept = [bends[0]];
  for (let at = 0; at < last;) {
    let reached = serves(bends[at], bends[last]) ? last : at + 1;
    // Strides double while they succeed and halve once they fail.
    for (let stride = 1, grows = true; stride >= 1; stride = grows ? 2 * stride : stride >> 1) {
      if (reached + stride < last && serves(bends[at], bends[reached + stride])) reached += stride;
      else grows = false;
    }
    kept.push(bends[(at = reached)]);
  }
  return kept;
}

export function smooth(core: GridCore, route: Route, options: Options): Point[] {
  const filter = core.searcher.space.filterFor(options);
  // The second pull drops the bends that the first had to keep until it knew the next one.
  const bends = stretchesOf(core, filter, route).flatMap((stretch) => pull(filter, pull(filter, stretch)));
  return bends.map(({ cell }) => core.geometry.pointOf(cell));
}
