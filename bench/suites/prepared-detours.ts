import { Graph, type Path } from "wayfare";
import { PAIRS } from "../harness/prepared.js";
import { race, type Query, type Side } from "../harness/race.js";
import { loadGraph, roadCourse } from "../harness/roads.js";
import { advantage, type Row } from "../harness/rows.js";
import { baseline, roundsOf, type Settings } from "../harness/suite.js";
import { below, seededRandom } from "../maps/random.js";

type Detour = Query & { avoidEdges: number[] };

function detourSide(name: string, graph: Graph): Side<Path> {
  return {
    name,
    run: ({ from, to, avoidEdges }: Detour) => graph.findPath(from, to, { avoidEdges }),
    read(path, { avoidEdges }: Detour) {
      if (path.edges.some((edge) => avoidEdges.includes(edge))) throw new Error(`${name} took an avoided edge`);
      return path;
    },
  };
}

/** Three random edges of the best path are avoided. Pairs that this cuts apart are left out. */
export default function preparedDetours(settings: Settings): Row[] {
  const plain = loadGraph(settings);
  const course = roadCourse(plain, settings, PAIRS);
  const prepared = new Graph(course.network);
  prepared.prepare();
  const random = seededRandom(5);
  const detours = course.queries.map(({ from, to }): Detour => {
    const edges = [...prepared.findPath(from, to).edges];
    const avoidEdges = [0, 1, 2].flatMap(() => edges.splice(below(random, edges.length), 1));
    return { from, to, avoidEdges, optimal: plain.findCost(from, to, { avoidEdges, algorithm: "dijkstra" }) };
  });
  const queries = detours.filter(({ optimal }) => optimal < Infinity);
  const sides = [detourSide("detour, prepared", prepared), baseline(settings, () => detourSide("unprepared", plain))];
  const [ours, theirs] = race({ ...course, queries }, sides, roundsOf(settings, { repeat: 2 }));
  plain.dispose();
  prepared.dispose();
  return [advantage(`avoid 3 edges of the best path, prepared, ${course.name}`, ours, theirs, { target: 10, aim: 30 })];
}
