import { Grid } from "wayfare";
import { gridCourse, gridCourses } from "../harness/grids.js";
import { timeJobs, type Job } from "../harness/jobs.js";
import { PAIRS } from "../harness/prepared.js";
import { race, type Side } from "../harness/race.js";
import { advantage, meanAdvantage, meanOverhead, overhead, type Row } from "../harness/rows.js";
import { baseline, roundsOf, type Settings } from "../harness/suite.js";
import { l1Side, wallsOf } from "../sides/l1-path-finder.js";
import { wayfarePointsSide } from "../sides/wayfare.js";

/** Four moves, which is all that the peer knows. Both sides prepare. */
export default function preparedGridsL1(settings: Settings): Row[] {
  const searches: Row[] = [];
  const preparations: Row[] = [];
  for (const { name, tiles, queries } of gridCourses(settings, PAIRS)) {
    let grid = new Grid({ ...tiles, moves: 4 });
    // The published lengths are for eight moves.
    const straight = queries.map(({ from, to }) => ({ from, to, optimal: grid.findCost(from, to) }));
    const walls = wallsOf(tiles);
    let peer: Side | undefined;
    const prepare: Job = {
      name: "prepare",
      reset() {
        grid.dispose();
        grid = new Grid({ ...tiles, moves: 4 });
      },
      run: () => grid.prepare(),
    };
    const peerPrepare = baseline(settings, (): Job => ({
      name: "l1-path-finder",
      run: () => (peer = l1Side(walls, tiles.width)),
    }));
    const [ourPreparation, theirPreparation] = timeJobs([prepare, peerPrepare], settings.rounds);
    const sides = [{ ...wayfarePointsSide(grid, "auto"), name: "wayfare with points, prepared" }, peer];
    const [ours, theirs] = race(gridCourse(name, tiles, straight, 4), sides, roundsOf(settings, { repeat: 2 }));
    grid.dispose();
    searches.push(advantage(name, ours, { ...theirs, name: `${theirs.name}, prepared` }));
    preparations.push(overhead(name, ourPreparation, theirPreparation));
  }
  const maps = `4 moves, ${searches.length} grids`;
  return [
    meanAdvantage(`auto with points, prepared, ${maps}`, searches, { target: 1.5 }),
    meanOverhead(`prepare, ${maps}`, preparations, { target: 2 }),
  ];
}
