// Slows roads down as they fill up.
import type { Graph } from "wayfare";

/** A road with a limit of 1 runs at half speed when it is this many times as full as the average road. */
const CAPACITY = 5;
/** In a smaller crowd, roads do not shrink any further. Two agents would make a jam. */
const FEWEST_AGENTS = 4000;
/** Even the worst jam moves at this share of the limit. */
const CRAWL = 0.2;
/** Each step goes this share of the way to the new speed, or everyone would swing from road to road. */
const EASING = 0.4;

const sum = (values: Iterable<number>): number => [...values].reduce((total, value) => total + value, 0);

/** One step. Roads hold more as the crowd grows, so a million jam in the same places as ten thousand. */
export function congest(graph: Graph, loads: Int32Array): void {
  // The loads are a view, which the next call into wayfare may spoil.
  const counts = loads.slice();
  const [lengths, limits, speeds] = ["length", "limit", "speed"].map((name) => graph.getColumn(name));
  const meanDensity = Math.max(sum(counts), FEWEST_AGENTS) / sum(lengths);
  const eased = speeds.map((speed, edge) => {
    const fullness = counts[edge] / lengths[edge] / (CAPACITY * meanDensity * limits[edge]);
    return speed + EASING * (limits[edge] * Math.max(CRAWL, 1 / (1 + fullness ** 2)) - speed);
  });
  graph.setColumn("speed", eased);
}

export function decongest(graph: Graph): void {
  graph.setColumn("speed", graph.getColumn("limit"));
}

/** The edges that run at less than two thirds of their limit. */
export function jamsOf(graph: Graph): number[] {
  const [limits, speeds] = [graph.getColumn("limit"), graph.getColumn("speed")];
  return [...speeds.keys()].filter((edge) => speeds[edge] < (2 / 3) * limits[edge]);
}
