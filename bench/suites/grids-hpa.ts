import { Grid } from "wayfare";
import { editing, EDITS_PER_QUERY, paintedUnderEdits } from "../harness/edited.js";
import { hasHpa } from "../harness/features.js";
import { gridCourses } from "../harness/grids.js";
import { race } from "../harness/race.js";
import { advantage, meanAdvantage, type Row } from "../harness/rows.js";
import { baseline, ifSupported, type Settings } from "../harness/suite.js";
import { editable, wayfareSide } from "../sides/wayfare.js";

const QUERIES_PER_MAP = 20;

/** How much more than the cheapest the row's paths cost, in percent. */
function excessRow({ work, ours: { name, excess = NaN, sample }, details }: Row): Row {
  const percent = 100 * excess;
  return {
    work,
    ours: { name, value: percent, unit: "% more", sample },
    theirs: { name: "the cheapest paths", value: 0, unit: "%" },
    ratio: percent,
    bound: "at most",
    details: details?.map(excessRow),
  };
}

/** Both times include the edits, and whatever they make the query rebuild. */
export default function gridsHpa(settings: Settings): Row[] {
  const details = Array.from(gridCourses(settings, QUERIES_PER_MAP), (plain) => {
    const course = paintedUnderEdits(plain);
    const [grid, twin] = [new Grid(course.tiles), new Grid(course.tiles)];
    const hpa = ifSupported(settings, hasHpa, () => {
      grid.prepare({ algorithm: "hpa" });
      return editing(course, editable(grid, wayfareSide(grid, "hpa")));
    });
    const astar = baseline(settings, () => editing(course, editable(twin, wayfareSide(twin, "astar"))));
    const [ours, theirs] = race(course, [hpa, astar], settings.rounds);
    grid.dispose();
    twin.dispose();
    return advantage(course.name, ours, theirs);
  });
  const work = `${EDITS_PER_QUERY} edits, then hpa, painted, ${details.length} grids`;
  const speed = meanAdvantage(work, details, { target: 20, aim: 60 });
  return [speed, { ...excessRow(speed), work: "mean excess cost of those paths, in percent", target: 4, aim: 2 }];
}
