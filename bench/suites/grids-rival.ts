import { raceOnGrids } from "../harness/grids.js";
import type { Row } from "../harness/rows.js";
import { baseline, type Settings } from "../harness/suite.js";
import { RivalGrid } from "../rival/grid.js";
import { rivalSide } from "../sides/rival.js";
import { wayfareSide } from "../sides/wayfare.js";

/** WebAssembly against the same algorithms in tuned JavaScript, and `auto` against the JavaScript A*. */
export default function gridsRival(settings: Settings): Row[] {
  const compare = raceOnGrids(settings, { rounds: settings.rounds }, (grid, tiles) => {
    const rival = baseline(settings, () => new RivalGrid(tiles));
    return [
      wayfareSide(grid, "dijkstra"),
      rival && rivalSide(rival, "dijkstra"),
      wayfareSide(grid, "astar"),
      rival && rivalSide(rival, "astar"),
      wayfareSide(grid, "auto"),
    ];
  });
  return [
    compare("dijkstra", ([ours, theirs]) => [ours, theirs]),
    compare("astar", ([, , ours, theirs]) => [ours, theirs]),
    compare("auto", ([, , , theirs, ours]) => [ours, theirs]),
  ];
}
