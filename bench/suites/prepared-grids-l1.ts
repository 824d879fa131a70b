import { Grid } from "wayfare";
import { gridCourse, gridCourses } from "../harness/grids.js";
import { PAIRS, preparedSide, timed } from "../harness/prepared.js";
import { race } from "../harness/race.js";
import { advantage, meanAdvantage, overhead, type Row } from "../harness/rows.js";
import type { Settings } from "../harness/suite.js";
import { l1Side, wallsOf } from "../sides/l1-path-finder.js";

/** Four moves, which is all that the peer knows. Each side prepares each map once. */
export default function preparedGridsL1(settings: Settings): Row[] {
  const searches: Row[] = [];
  const preparations: Row[] = [];
  for (const { name, tiles, queries } of gridCourses(settings, PAIRS)) {
    const grid = new Grid({ ...tiles, moves: 4 });
    // The published lengths are for eight moves.
    const straight = queries.map(({ from, to }) => ({ from, to, optimal: grid.findCost(from, to) }));
    const walls = wallsOf(tiles);
    const [ourMs] = timed(() => grid.prepare());
    const [theirMs, peer] = timed(() => l1Side(walls, tiles.width));
    const [ours, theirs] = race(gridCourse(name, tiles, straight, 4), [preparedSide(grid), peer], settings.rounds);
    grid.dispose();
    searches.push(advantage(name, ours, theirs));
    preparations.push(
      overhead(name, { name: "prepare", value: ourMs, unit: "ms" }, { name: peer.name, value: theirMs, unit: "ms" }),
    );
  }
  const maps = `4 moves, ${searches.length} grids`;
  const { work, ours, theirs } = meanAdvantage(`prepare, once, ${maps}`, preparations);
  return [
    meanAdvantage(`auto, prepared, ${maps}`, searches, { target: 1.5 }),
    { ...overhead(work, ours, theirs, { target: 2 }), details: preparations },
  ];
}
