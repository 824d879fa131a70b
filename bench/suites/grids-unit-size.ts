import { Grid } from "wayfare";
import { gridCourse, gridCourses } from "../harness/grids.js";
import { raceApart, type Query } from "../harness/race.js";
import { meanOverhead, overhead, type Row } from "../harness/rows.js";
import { baseline, type Settings } from "../harness/suite.js";
import { canStep, isOpen, pointOf, type Tiles } from "../maps/tiles.js";
import { RivalGrid } from "../rival/grid.js";
import { wayfareSide } from "../sides/wayfare.js";

const SCENARIOS_PER_MAP = 150;
/** A map is timed if the unit can make at least this share of its trips. */
const LEAST_SHARE = 0.1;
/** An end moves at most this far each way. */
const REACH = 3;

/** The moves of an end, shortest first. */
const SHIFTS = Array.from({ length: (2 * REACH + 1) ** 2 }, (_, i) => ({
  dx: (i % (2 * REACH + 1)) - REACH,
  dy: Math.floor(i / (2 * REACH + 1)) - REACH,
})).sort((a, b) => Math.hypot(a.dx, a.dy) - Math.hypot(b.dx, b.dy));

/** The map as a 2×2 unit sees it. It fits where a diagonal step across its four cells is legal. */
function positionsOf(tiles: Tiles): Tiles {
  const costs = tiles.costs.map((cost, cell) => {
    const { x, y } = pointOf(tiles, cell);
    return canStep(tiles, x, y, 1, 1) ? cost : Infinity;
  });
  return { ...tiles, costs };
}

function nearestOpen(tiles: Tiles, cell: number): number | undefined {
  const { x, y } = pointOf(tiles, cell);
  const shift = SHIFTS.find(({ dx, dy }) => isOpen(tiles, x + dx, y + dy));
  return shift && cell + shift.dy * tiles.width + shift.dx;
}

/** The trips that have a path on these tiles, once their ends are moved to the nearest open cells. */
function tripsOn(tiles: Tiles, queries: Query[]): Query[] {
  const rival = new RivalGrid(tiles);
  return queries.flatMap((query) => {
    const [from, to] = [query.from, query.to].map((cell) => nearestOpen(tiles, cell));
    if (from === undefined || to === undefined || from === to) return [];
    const optimal = rival.findPath(from, to, "astar").cost;
    return optimal < Infinity ? [{ from, to, optimal }] : [];
  });
}

/**
 * Both sides run the trips that the large unit can make. Where doors or gaps are one cell wide it can make almost none,
 * so such a map is left out, and the row names it.
 */
export default function gridsUnitSize(settings: Settings): Row[] {
  const details: Row[] = [];
  const leftOut: string[] = [];
  for (const { name, tiles, queries } of gridCourses(settings, SCENARIOS_PER_MAP)) {
    const positions = positionsOf(tiles);
    const trips = tripsOn(positions, queries);
    if (trips.length < LEAST_SHARE * queries.length) {
      leftOut.push(name);
      continue;
    }
    const [grid, plainGrid] = [new Grid(tiles), new Grid(tiles)];
    const [ours, theirs] = raceApart(
      [
        [gridCourse(name, positions, trips), { ...wayfareSide(grid, "auto", { unitSize: 2 }), name: "unitSize 2" }],
        baseline(settings, () => [
          gridCourse(name, tiles, tripsOn(tiles, trips)),
          { ...wayfareSide(plainGrid, "auto"), name: "the plain map" },
        ]),
      ],
      2 * settings.rounds,
    );
    grid.dispose();
    plainGrid.dispose();
    details.push(overhead(name, ours, theirs));
  }
  const note = leftOut.length > 0 ? ` (too narrow: ${leftOut.join(", ")})` : "";
  return [meanOverhead(`auto with unitSize 2, ${details.length} grids${note}`, details, { target: 2, aim: 1.2 })];
}
