// Lists every loopless path of a graph model, by trying all of them.
import { costOfEdge, listEnds, locate } from "./reach.js";

/** Tells paths apart, except for where in their first and last edge they start and end. */
export const nameOf = ({ nodes, steps }) =>
  `${[...nodes]} by ${steps.map(({ edge, forward }) => `${edge}${forward ? "+" : "-"}`)}`;

/** The locations of some ends, each once at its least cost. `twins` are those of its place between the same nodes. */
function locationsOf(model, ends, query) {
  const nodesOf = ({ edge }) => [model.edges[edge].from, model.edges[edge].to].sort().join();
  const all = listEnds(ends).flatMap(({ at, cost = 0 }) => {
    const found = locate(model, at, query);
    const inside = found.filter(({ edge }) => edge !== undefined);
    const twinsOf = (one) => (one.edge === undefined ? [] : inside.filter((other) => nodesOf(other) === nodesOf(one)));
    return found.map((one) => ({ ...one, cost, twins: twinsOf(one) }));
  });
  const isSame = (a, b) => a.node === b.node && a.edge === b.edge && a.along === b.along;
  return all.sort((a, b) => a.cost - b.cost).filter((one, i) => all.findIndex((other) => isSame(one, other)) === i);
}

/** `{ name, cost }` for each path that has no node twice and does not pass its own start or end, cheapest first. */
export function listLoopless(model, from, to, query = {}) {
  const { stepsFrom, canEnter } = model.network(query);
  const paths = [];
  const nodeAt = (edge, along) => model.edges[edge][along ? "to" : "from"];
  const stepOn = (edge, first, last, forward = last > first) => {
    return { edge, forward, first, last, cost: Math.abs(last - first) * costOfEdge(model, edge, query) };
  };
  const passes = ({ edge, first, last }, { twins }) =>
    twins.some((twin) => twin.edge === edge && (twin.along - first) * (twin.along - last) <= 0);
  const directions = model.directed ? [1] : [0, 1];

  for (const start of locationsOf(model, from, query)) {
    for (const end of locationsOf(model, to, query)) {
      const add = (nodes, steps) => {
        if (steps.slice(1).some((step) => passes(step, start))) return;
        if (steps.slice(0, -1).some((step) => passes(step, end))) return;
        const cost = steps.reduce((sum, step) => sum + step.cost, start.cost + end.cost);
        paths.push({ name: nameOf({ nodes, steps }), cost });
      };
      const goOn = (nodes, steps) => {
        const node = nodes.at(-1);
        if (node === end.node) add(nodes, steps);
        for (const along of end.edge === undefined ? [] : directions) {
          if (nodeAt(end.edge, 1 - along) === node) add(nodes, [...steps, stepOn(end.edge, 1 - along, end.along)]);
        }
        for (const { to: next, edge, forward } of stepsFrom(node)) {
          if (!nodes.includes(next)) goOn([...nodes, next], [...steps, stepOn(edge, +!forward, +forward)]);
        }
      };
      if (start.edge === undefined) {
        goOn([start.node], []);
        continue;
      }
      for (const along of directions) {
        const node = nodeAt(start.edge, along);
        if (canEnter(node)) goOn([node], [stepOn(start.edge, start.along, along)]);
      }
      const forward = end.along >= start.along;
      if (start.edge === end.edge && (forward || !model.directed))
        add([], [stepOn(start.edge, start.along, end.along, forward)]);
    }
  }
  return paths.filter(({ cost }) => cost < Infinity).sort((a, b) => a.cost - b.cost);
}
