import { Grid, type Query as Options } from "wayfare";
import { gridCourses, type GridCourse } from "../harness/grids.js";
import { raceApart } from "../harness/race.js";
import { meanOverhead, overhead, type Goal, type Row } from "../harness/rows.js";
import { baseline, type Settings } from "../harness/suite.js";
import { randomCells, variantOf, withRandomWalls } from "../harness/variants.js";
import { ROAD_COST } from "../maps/painted.js";
import { seededRandom } from "../maps/random.js";
import { pointOf, withCost } from "../maps/tiles.js";
import { wayfareSide } from "../sides/wayfare.js";

const QUERIES_PER_MAP = 50;
const MUD_COST = 3;
/** The link's cost, as a share of the straight line between its ends. */
const LINK_SHARE = 0.25;
const AVOIDED = 20;

interface Variant {
  work: string;
  goal: Goal;
  /** Changed cells and the link's ends are random open cells. */
  make(plain: GridCourse): { course: GridCourse; grid: Grid; options?: Options };
}

const VARIANTS: Variant[] = [
  {
    work: "one mud cell and one link",
    goal: { target: 2, aim: 1.2 },
    make(plain) {
      const [mud, from, to] = randomCells(plain, 3, seededRandom(4));
      const [a, b] = [from, to].map((cell) => pointOf(plain.tiles, cell));
      const cost = LINK_SHARE * Math.hypot(a.x - b.x, a.y - b.y);
      const course = variantOf(plain, withCost(plain.tiles, [mud], MUD_COST), { from, to, cost });
      const grid = new Grid(course.tiles);
      grid.addLink(from, to, cost);
      return { course, grid };
    },
  },
  {
    work: "an unused profile",
    goal: { target: 2, aim: 1.2 },
    make: (plain) => ({
      course: plain,
      grid: new Grid(plain.tiles),
      // Every cell has terrain 0.
      options: { profile: { terrain: { 1: ROAD_COST, 2: MUD_COST, 3: Infinity } } },
    }),
  },
  {
    work: "one road cell",
    goal: { target: 4, aim: 2 },
    make(plain) {
      const course = variantOf(plain, withCost(plain.tiles, randomCells(plain, 1, seededRandom(5)), ROAD_COST));
      return { course, grid: new Grid(course.tiles) };
    },
  },
  {
    work: `${AVOIDED} cells avoided`,
    goal: { target: 4, aim: 2 },
    make(plain) {
      const course = withRandomWalls(plain, AVOIDED);
      return { course, grid: new Grid(plain.tiles), options: { avoid: course.walls } };
    },
  },
];

/** A few irregular cells must not slow down a search of the whole map. */
export default function gridsIrregular(settings: Settings): Row[] {
  const courses = [...gridCourses(settings, QUERIES_PER_MAP)];
  return VARIANTS.map(({ work, goal, make }) => {
    const details = courses.map((plain) => {
      const { course, grid, options } = make(plain);
      const plainGrid = new Grid(plain.tiles);
      const [ours, theirs] = raceApart(
        [
          [course, { ...wayfareSide(grid, "auto", options), name: `auto with ${work}` }],
          baseline(settings, () => [plain, { ...wayfareSide(plainGrid, "auto"), name: "the plain map" }]),
        ],
        2 * settings.rounds,
      );
      grid.dispose();
      plainGrid.dispose();
      return overhead(plain.name, ours, theirs);
    });
    return meanOverhead(`auto with ${work}, ${details.length} grids`, details, goal);
  });
}
