import { Grid } from "wayfare";
import { gridCourse } from "../harness/grids.js";
import { race } from "../harness/race.js";
import { edgesOfTiles, leastCosts } from "../harness/reference.js";
import { advantage, type Row } from "../harness/rows.js";
import { LEAST_SAMPLE } from "../harness/samples.js";
import { baseline, roundsOf, type Settings } from "../harness/suite.js";
import { below, seededRandom } from "../maps/random.js";
import { generatePatches } from "../maps/tiles.js";
import { easyStarSide } from "../sides/easystar.js";
import { javascriptAstarSide } from "../sides/javascript-astar.js";
import { wayfarePointsSide } from "../sides/wayfare.js";

/** Cells of unequal cost, against the faster peer, even if its paths cost more. */
export default function patches(settings: Settings): Row[] {
  const { quick } = settings;
  const size = quick ? 96 : 512;
  const tiles = generatePatches(size);
  return ([8, 4] as const).map((moves) => {
    const edges = edgesOfTiles(tiles, moves);
    const random = seededRandom(2);
    const queries = Array.from({ length: quick ? 3 : LEAST_SAMPLE }, () => {
      const [from, to] = [below(random, edges.nodeCount), below(random, edges.nodeCount)];
      return { from, to, optimal: leastCosts(edges, from)[to] };
    });
    // Sums in float32 drift further over these costs than over cells that cost 1.
    const course = { ...gridCourse(`${size}×${size}`, tiles, queries, moves), tolerance: 0.05 };
    const grid = new Grid({ ...tiles, moves });
    const sides = [
      wayfarePointsSide(grid, "auto"),
      baseline(settings, () => easyStarSide(tiles, moves)),
      baseline(settings, () => javascriptAstarSide(tiles, moves)),
    ];
    const [ours, ...peers] = race(course, sides, roundsOf(settings, { atMost: 1 }));
    grid.dispose();
    const details = peers.map((peer) => advantage(peer.name, ours, peer)).sort((a, b) => a.ratio - b.ratio);
    return {
      ...details[0],
      work: `auto with points, costs 1 to 8, ${moves} moves, ${course.name}`,
      target: 8,
      details,
    };
  });
}
