import { Graph, type Path } from "wayfare";
import { timeJobs, type Job } from "../harness/jobs.js";
import { PAIRS } from "../harness/prepared.js";
import { loadGraph, roadCourse, type RoadCourse } from "../harness/roads.js";
import { overhead, type Goal, type Row } from "../harness/rows.js";
import { baseline, ifSupported, type Settings } from "../harness/suite.js";
import { below, seededRandom } from "../maps/random.js";

const BANNED_SHARE = 0.1;
/** A U-turn costs as much as so many edges of the mean cost. */
const U_TURN_EDGES = 2;
const CHECKED_PAIRS = 8;

/** One node in ten of those where three or more roads meet forbids one of its turns, other than a U-turn. */
function withTurns({ network }: RoadCourse): Graph {
  const { from, to, cost } = network;
  const uTurnCost = Math.round((U_TURN_EDGES * cost.reduce((sum, each) => sum + each)) / cost.length);
  const graph = new Graph({ ...network, uTurnCost });
  const random = seededRandom(9);
  for (let node = 0; node < graph.nodeCount; node++) {
    const entries = graph.incomingEdgesOf(node);
    if (entries.length < 3 || random() >= BANNED_SHARE) continue;
    const entry = entries[below(random, entries.length)];
    const exits = graph.edgesOf(node).filter((exit) => to[exit] !== from[entry]);
    if (exits.length > 0) graph.setTurn(entry, exits[below(random, exits.length)], Infinity);
  }
  return graph;
}

/** Throws unless the first few paths cost what Dijkstra finds, and take no banned turn. */
function check(graph: Graph, { queries }: RoadCourse, paths: Path[]): void {
  paths.slice(0, CHECKED_PAIRS).forEach(({ cost, edges }, i) => {
    const { from, to } = queries[i];
    const isLegal = edges.every((edge, step) => step === 0 || graph.getTurn(edges[step - 1], edge) < Infinity);
    if (!isLegal || cost !== graph.findCost(from, to, { algorithm: "dijkstra" }))
      throw new Error(`The path from ${from} to ${to} is illegal, or not the cheapest`);
  });
}

/** The same work with turn rules and without. */
export default function turns(settings: Settings): Row[] {
  const plain = loadGraph(settings);
  const course = roadCourse(plain, settings, PAIRS);
  const { network, queries } = course;
  const rows: Row[] = [];
  const ruled = ifSupported(
    settings,
    () => "setTurn" in plain,
    () => withTurns(course),
  );

  function compare<T>(work: string, jobOn: (graph: Graph) => Omit<Job<T>, "name">, goal: Goal = {}): void {
    const ours = ruled && { ...jobOn(ruled), name: "with turn rules" };
    const theirs = baseline(settings, () => ({ ...jobOn(plain), name: "without" }));
    const [withRules, without] = timeJobs([ours, theirs], settings.rounds);
    rows.push(overhead(`${work}, turn rules, ${course.name}`, withRules, without, goal));
  }

  const findPaths = (graph: Graph): Omit<Job<Path[]>, "name"> => ({
    sample: { count: queries.length, of: "queries" },
    run: () => queries.map(({ from, to }) => graph.findPath(from, to)),
    finish: (paths) => check(graph, course, paths),
  });
  compare("findPath, unprepared", findPaths, { target: 3.5, aim: 2 });

  compare(
    "prepare",
    (graph) => {
      const bytes = graph.toBytes();
      let copy: Graph;
      return { reset: () => (copy = Graph.fromBytes(bytes)), run: () => copy.prepare(), finish: () => copy.dispose() };
    },
    { target: 6, aim: 3 },
  );

  for (const graph of [ruled, plain]) graph?.prepare();
  compare("findPath, prepared", findPaths, { target: 3.5, aim: 2 });
  const ends = queries.slice(0, 32);
  const [sources, targets] = [ends.map(({ from }) => from), ends.map(({ to }) => to)];
  compare(`a ${ends.length}×${ends.length} matrix, prepared`, (graph) => ({
    run: () => graph.matrix(sources, targets),
  }));

  const random = seededRandom(4);
  const columns = queries
    .slice(0, settings.quick ? 1 : 8)
    .map(() => network.cost.map((old) => Math.ceil(old * (1 + random()))));
  compare(
    "all costs changed, then a query",
    (graph) => ({
      sample: { count: columns.length, of: "jobs" },
      run: () =>
        columns.map((costs, i) => (graph.setColumn("cost", costs), graph.findCost(queries[i].from, queries[i].to))),
    }),
    { target: 6, aim: 3 },
  );
  for (const graph of [ruled, plain]) graph?.dispose();
  return rows;
}
