import { raceOnGrids } from "../harness/grids.js";
import { fastestExact, type Row } from "../harness/rows.js";
import type { Settings } from "../harness/suite.js";
import { pathfindingSide } from "../sides/pathfinding.js";
import { wayfareSide } from "../sides/wayfare.js";

/** `auto` meets whichever of the peer's finders is faster on each map. */
export default function gridsPathfinding(settings: Settings): Row[] {
  const compare = raceOnGrids(settings, 30, (grid, tiles) => [
    wayfareSide(grid, "auto"),
    wayfareSide(grid, "astar"),
    pathfindingSide(tiles, "A*"),
    pathfindingSide(tiles, "JPS"),
  ]);
  return [
    compare("auto", ([auto, , ...peers]) => [auto, fastestExact(peers)], { target: 120, aim: 250 }),
    compare("astar", ([, astar, peer]) => [astar, peer], { target: 10, aim: 20 }),
  ];
}
