import { Graph } from "wayfare";
import type { Job } from "../harness/jobs.js";
import { collectGarbage } from "../harness/memory.js";
import { race, type Course } from "../harness/race.js";
import { overhead, type Row } from "../harness/rows.js";
import { LEAST_SAMPLE } from "../harness/samples.js";
import type { Settings } from "../harness/suite.js";
import { wayfareSide } from "../sides/wayfare.js";
import { checkNumber, countsOf, formatCount, growthRow } from "./growth.js";

const LIVE_COST = 5;

/** Two nodes and one edge, beside which `count` cheaper edges were added and removed. */
function churnedPair(count: number): Graph {
  const graph = new Graph({ nodeCount: 2, from: [0], to: [1], cost: [LIVE_COST] });
  for (let i = 0; i < count; i++) graph.removeEdge(graph.addEdge({ from: 0, to: 1, cost: 1 }));
  return graph;
}

function pairJob(count: number): Omit<Job<[Graph, number]>, "name"> {
  return {
    run() {
      const graph = churnedPair(count);
      return [graph, graph.findCost(0, 1)];
    },
    finish([graph, cost]) {
      checkNumber("The cost beside removed edges", cost, LIVE_COST);
      graph.dispose();
    },
  };
}

/** Each removal may have split a component, which the next query has to find out. */
function queriedPairJob(count: number): Omit<Job<number>, "name"> {
  return {
    run() {
      const graph = churnedPair(0);
      let sum = 0;
      for (let i = 0; i < count; i++) {
        graph.removeEdge(graph.addEdge({ from: 0, to: 1, cost: 1 }));
        sum += graph.findCost(0, 1);
      }
      graph.dispose();
      return sum;
    },
    finish: (sum) => checkNumber("The sum of the costs between removals", sum, count * LIVE_COST),
  };
}

/** Nodes 0 and 1 are the hubs, and each other node gets an edge from one of them. */
function hubsJob(count: number): Omit<Job<number>, "name"> {
  const costTo = (leaf: number): number => 1 + (leaf % 7);
  const last = count + 1;
  let graph: Graph;
  return {
    reset() {
      graph = new Graph({ nodeCount: last + 1, from: [], to: [] });
      collectGarbage();
    },
    run() {
      for (let leaf = 2; leaf <= last; leaf++) graph.addEdge({ from: leaf % 2, to: leaf, cost: costTo(leaf) });
      return graph.findCost(last % 2, last);
    },
    finish(cost) {
      checkNumber("The cost from a hub to the last node", cost, costTo(last));
      const fields = [graph.fieldFrom(0), graph.fieldFrom(1)];
      for (let leaf = 2; leaf <= last; leaf++) {
        checkNumber(`The cost from a hub to ${leaf}`, fields[leaf % 2].costAt(leaf), costTo(leaf));
      }
      graph.dispose();
    },
  };
}

function queryAfterRemovals(settings: Settings): Row {
  const counts = countsOf(settings);
  const graphs = counts.map(churnedPair);
  const course: Course = {
    name: "two nodes",
    queries: Array.from({ length: LEAST_SAMPLE }, () => ({ from: 0, to: 1, optimal: LIVE_COST })),
    tolerance: 0,
    stepCost: (from, to) => (from === 0 && to === 1 ? LIVE_COST : Infinity),
  };
  const sides = graphs.map((graph, i) => ({
    ...wayfareSide(graph, "auto"),
    name: `${formatCount(counts[i])} removed`,
  }));
  const [many, few] = race(course, sides, 10 * settings.rounds);
  for (const graph of graphs) graph.dispose();
  return overhead(`a query on two nodes, after ${formatCount(counts[0])} edges were removed`, many, few, { target: 2 });
}

/** Adding and removing edges is linear. Each job ends with a query, for whatever is put off until then. */
export function edgeChurn(settings: Settings): Row[] {
  return [
    growthRow("edges added and removed on two nodes, then a query", settings, pairJob),
    growthRow("edges added and removed on two nodes, with a query after each", settings, queriedPairJob),
    queryAfterRemovals(settings),
    growthRow("edges added in turn to two hubs, then a query", settings, hubsJob),
  ];
}
