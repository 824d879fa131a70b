import { Grid } from "wayfare";
import type { Job } from "../harness/jobs.js";
import type { Row } from "../harness/rows.js";
import type { Settings } from "../harness/suite.js";
import { checkNumber, growthRow } from "./growth.js";

const emptyGrids = (count: number, size: number): Grid[] =>
  Array.from({ length: count }, () => new Grid({ width: size, height: size }));

/** The freed grids leave holes in the kernel's memory, and none is large enough for a later grid. */
function holesJob(count: number): Omit<Job<Grid[]>, "name"> {
  return {
    run() {
      const small = emptyGrids(count, 2);
      for (let i = 0; i < count; i += 2) small[i].dispose();
      return [...small.filter((_, i) => i % 2 === 1), ...emptyGrids(count / 2, 32)];
    },
    finish(grids) {
      // Grids that shared memory would see each other's costs.
      const costOf = (i: number): number => 1 + (i % 100) / 128;
      grids.forEach((grid, i) => grid.setCost(1, 0, costOf(i)));
      grids.forEach((grid, i) => {
        checkNumber(`The cost of a step on grid ${i}`, grid.findCost(0, 1), costOf(i));
        grid.dispose();
      });
    },
  };
}

export function gridChurn(settings: Settings): Row[] {
  return [growthRow("small grids, every other one freed, then larger ones", settings, holesJob)];
}
