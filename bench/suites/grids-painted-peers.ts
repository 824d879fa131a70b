import { Grid } from "wayfare";
import {
  editing,
  EDITS_PER_QUERY,
  paintedUnderEdits,
  type EditableSide,
  type EditedCourse,
} from "../harness/edited.js";
import { hasHpa } from "../harness/features.js";
import { gridCourses } from "../harness/grids.js";
import { collectGarbage } from "../harness/memory.js";
import { race } from "../harness/race.js";
import { advantage, meanAdvantage, type Measure, type Row } from "../harness/rows.js";
import { baseline, ifSupported, roundsOf, type Settings } from "../harness/suite.js";
import { ROAD_COST } from "../maps/painted.js";
import { easyStarSide } from "../sides/easystar.js";
import { javascriptAstarSide } from "../sides/javascript-astar.js";
import { ngraphGridSide } from "../sides/ngraph-grid.js";
import { editable, wayfarePointsSide } from "../sides/wayfare.js";

interface Timings {
  name: string;
  auto: Measure;
  hpa: Measure;
  peers: Measure[];
}

function timeOn(course: EditedCourse, settings: Settings): Timings {
  const { name, tiles } = course;
  function time(sides: (EditableSide | undefined)[]): Measure[] {
    const edited = sides.map((side) => side && editing(course, side));
    return race(course, edited, roundsOf(settings, { atMost: 1 }));
  }
  collectGarbage();
  const [grid, clustered] = [new Grid(tiles), new Grid(tiles)];
  const [auto, hpa, ...peers] = time([
    editable(grid, wayfarePointsSide(grid, "auto")),
    ifSupported(settings, hasHpa, () => {
      clustered.prepare({ algorithm: "hpa" });
      return editable(clustered, wayfarePointsSide(clustered, "hpa"));
    }),
    baseline(settings, () => easyStarSide(tiles)),
    // A heuristic that takes each cell to cost 1 is faster, but overlooks roads. The other one is exact.
    ...[1, ROAD_COST].map((scale) => baseline(settings, () => javascriptAstarSide(tiles, 8, scale))),
  ]);
  grid.dispose();
  clustered.dispose();
  // ngraph runs apart, or the garbage collector would charge the other sides for its graph.
  const ngraph = baseline(settings, () => time([ngraphGridSide(tiles)])) ?? [];
  return { name, auto, hpa, peers: [...peers, ...ngraph] };
}

/**
 * A painted map under edits, beside the peers that have cell costs. PathFinding.js and l1-path-finder have none. Each
 * path is walked under wayfare's costs, which differ from a peer's only in the length of a diagonal: 1.4 in EasyStar.
 */
export default function gridsPaintedPeers(settings: Settings): Row[] {
  const maps = Array.from(gridCourses(settings), (plain) => timeOn(paintedUnderEdits(plain), settings));
  /** A row for each peer, the fastest first. */
  function rowsOf(algorithm: "auto" | "hpa"): Row[] {
    const work = `${EDITS_PER_QUERY} edits, then ${algorithm} with points, painted, ${maps.length} grids`;
    const rows = maps[0].peers.map((_, peer) => {
      const details = maps.map((map) => advantage(map.name, map[algorithm], map.peers[peer]));
      return meanAdvantage(work, details);
    });
    return settings.build ? rows.slice(0, 1) : rows.sort((a, b) => a.ratio - b.ratio);
  }
  return [...rowsOf("auto"), rowsOf("hpa")[0]];
}
