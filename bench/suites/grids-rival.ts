import { raceOnGrids } from "../harness/grids.js";
import type { Row } from "../harness/rows.js";
import type { Settings } from "../harness/suite.js";
import { RivalGrid } from "../rival/grid.js";
import { rivalSide } from "../sides/rival.js";
import { wayfareSide } from "../sides/wayfare.js";

/** WebAssembly against the same algorithms in tuned JavaScript, and `auto` against the JavaScript A*. */
export default function gridsRival(settings: Settings): Row[] {
  const compare = raceOnGrids(settings, 10, (grid, tiles) => {
    const rival = new RivalGrid(tiles);
    return [
      wayfareSide(grid, "dijkstra"),
      rivalSide(rival, "dijkstra"),
      wayfareSide(grid, "astar"),
      rivalSide(rival, "astar"),
      wayfareSide(grid, "auto"),
    ];
  });
  return [
    compare("dijkstra", ([ours, theirs]) => [ours, theirs]),
    compare("astar", ([, , ours, theirs]) => [ours, theirs]),
    compare("auto", ([, , , theirs, ours]) => [ours, theirs]),
  ];
}
