// A path that is put together from pieces may make a round that costs nothing, or less than rounding.
import { Search } from "../search/search";
import { TARGET } from "../search/state";
import { STEP_SLOTS, Trail } from "../search/trail";
import { measureWays } from "./measure";

/** Such a round has a step that cheap. The ends' own costs count toward the rounding, so it goes by `bestCost`. */
function mayLoop(trail: Trail, bestCost: f64): bool {
  const slight = bestCost * <f64>trail.length * 1.2e-7;
  let count = 0;
  for (let step = 0; step < trail.length - 1; step++) count += <i32>(trail.figures[step * STEP_SLOTS + 1] <= slight);
  return count > 0;
}

/** Cuts the rounds out of a measured trail. It may use up the main frontier. */
export function cutLoops(search: Search): void {
  if (!mayLoop(search.trail, search.bestCost)) return;
  const trail = search.trail;
  const side = search.main;
  const nodes = trail.states;
  side.clear();
  for (let i = 0; i < trail.length; i++) {
    side.mark(nodes[i], TARGET);
    side.state(nodes[i]).parentId = i;
  }
  let length = 0;
  for (let i = side.state(nodes[0]).parentId; ; i = side.state(nodes[i + 1]).parentId) {
    nodes[length] = nodes[i];
    if (i == trail.length - 1) break;
    trail.edges[length++] = (trail.edges[i] << 1) | (<i32>(trail.figures[i * STEP_SLOTS] == 0));
  }
  trail.length = length + 1;
  measureWays(search);
}
