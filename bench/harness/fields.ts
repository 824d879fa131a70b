import type { Field } from "wayfare";
import type { Course } from "./race.js";

/** Throws unless the field holds exactly the `count` nodes of finite `leastCost`, each at that cost, cheapest first. */
export function checkField(course: Course, field: Field, count: number, leastCost: (node: number) => number): void {
  const { nodes, costs } = field;
  if (nodes.length !== count || new Set(nodes).size !== count) {
    throw new Error(`A field on ${course.name} lists ${nodes.length} nodes: expected ${count}, each once`);
  }
  nodes.forEach((node, i) => {
    if (!(Math.abs(costs[i] - leastCost(node)) <= course.tolerance)) {
      throw new Error(`A field on ${course.name} gave cost ${costs[i]} at ${node}: expected ${leastCost(node)}`);
    }
    if (i > 0 && costs[i] < costs[i - 1]) throw new Error(`A field on ${course.name} is out of order at ${node}`);
  });
}
