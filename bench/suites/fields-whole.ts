import { Grid, type Field, type Graph } from "wayfare";
import { checkField } from "../harness/fields.js";
import { gridCourse, randomQueries } from "../harness/grids.js";
import { raceApart, type Course, type Query, type Side } from "../harness/race.js";
import { edgesOfTiles, leastCosts } from "../harness/reference.js";
import { loadGraph, roadCourse } from "../harness/roads.js";
import { overhead, type Measure, type Row } from "../harness/rows.js";
import { roundsOf, type Settings } from "../harness/suite.js";
import type { Edges } from "../maps/network.js";
import { generateScatter } from "../maps/tiles.js";
import { wayfareSide } from "../sides/wayfare.js";

const GOALS = 4;

interface FieldQuery extends Query {
  /** The least cost from each node to the goal, and how many of them are finite. */
  least: Float64Array;
  count: number;
}

/** A field to each target of the course, against a Dijkstra from there to the field's last node. */
function compare(map: Graph | Grid, course: Course, edges: Edges, rounds: number): Row[] {
  const reversed = { ...edges, from: edges.to, to: edges.from };
  const inward = course.queries.map(({ to }): FieldQuery => {
    const least = leastCosts(reversed, to);
    const { nodes } = map.fieldTo(to);
    const last = nodes[nodes.length - 1];
    return { from: last, to, optimal: least[last], least, count: least.filter(Number.isFinite).length };
  });
  const outward = inward.map(({ from, to }) => ({ from: to, to: from, optimal: leastCosts(edges, to)[from] }));

  const field: Side<Field> = {
    name: `fieldTo on ${course.name}`,
    run: ({ to }) => map.fieldTo(to),
    read(answer, { from, least, count }: FieldQuery) {
      checkField(course, answer, count, (node) => least[node]);
      return answer.path(from);
    },
  };
  // A field builds its index when first asked about a location.
  const followed: Side<Field> = {
    ...field,
    name: `fieldTo and next on ${course.name}`,
    run({ from, to }) {
      const answer = map.fieldTo(to);
      answer.next(from);
      return answer;
    },
  };
  const dijkstra = wayfareSide(map, "dijkstra");
  if (outward.some((query, i) => dijkstra.run(query).expanded < 0.99 * inward[i].count)) {
    throw new Error(`Dijkstra to the last node of a field does not cover ${course.name}`);
  }
  const timings = raceApart(
    [
      [{ ...course, queries: inward }, field],
      [{ ...course, queries: inward }, followed],
      [{ ...course, queries: outward }, dijkstra],
    ],
    rounds,
  );
  map.dispose();
  // A search of a whole map is a large job, whose time hardly depends on its goal.
  const [ours, indexed, theirs] = timings.map((timing): Measure => ({
    ...timing,
    sample: { ...timing.sample!, of: "jobs" },
  }));
  return [
    overhead(`fieldTo, all of ${course.name}`, ours, theirs, { target: 1.3 }),
    overhead(`fieldTo and its first next, all of ${course.name}`, indexed, theirs),
  ];
}

/** A field is one search, and little more to copy it out. */
export default function fieldsWhole(settings: Settings): Row[] {
  const graph = loadGraph(settings);
  const roads = roadCourse(graph, settings, GOALS);
  const size = settings.quick ? 96 : 512;
  const tiles = generateScatter(size, 0.2);
  const cells = gridCourse(`${size}×${size}`, tiles, randomQueries(tiles, GOALS));
  return [
    ...compare(graph, roads, roads.network, roundsOf(settings, { repeat: 2 })),
    ...compare(new Grid(tiles), cells, edgesOfTiles(tiles, 8), roundsOf(settings, { repeat: 2 })),
  ];
}
