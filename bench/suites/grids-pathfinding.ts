import { raceOnGrids } from "../harness/grids.js";
import { fastestExact, type Row } from "../harness/rows.js";
import { baseline, roundsOf, type Settings } from "../harness/suite.js";
import { pathfindingSide } from "../sides/pathfinding.js";
import { wayfarePointsSide } from "../sides/wayfare.js";

/** `auto` is compared with whichever of the peer's finders is faster on each map. */
export default function gridsPathfinding(settings: Settings): Row[] {
  const rounds = roundsOf(settings, { atMost: 2, repeat: 2 });
  const compare = raceOnGrids(settings, { queriesPerMap: 30, rounds }, (grid, tiles) => [
    wayfarePointsSide(grid, "auto"),
    wayfarePointsSide(grid, "astar"),
    baseline(settings, () => pathfindingSide(tiles, "A*")),
    baseline(settings, () => pathfindingSide(tiles, "JPS")),
  ]);
  return [
    compare("auto with points", ([auto, , ...peers]) => [auto, fastestExact(peers)], { target: 120, aim: 250 }),
    compare("astar with points", ([, astar, peer]) => [astar, peer], { target: 10, aim: 20 }),
  ];
}
