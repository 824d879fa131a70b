// The ways in which a path can start and end, and which of them would make it pass its own start or end again.
import { pathWithinEdge, type WithinEdgePath } from "../../search/edge-parts.js";
import type { EdgePoint, Endpoint } from "../../search/endpoints.js";
import type { PathQuery } from "../../search/query.js";
import { areOnePoint } from "../coordinates.js";
import type { GraphCore } from "../core.js";

export interface Terminal extends Endpoint {
  /** Where its place lies on each edge that runs through it, as on both lanes of a street. Empty at a node. */
  twins: readonly EdgePoint[];
}

/** The endpoints of some ends. Of those that differ only in their own cost, it keeps the cheapest. */
export function terminalsOf(core: GraphCore, query: PathQuery, areTargets: boolean): Terminal[] {
  const [ends, others] = areTargets ? [query.to, query.from] : [query.from, query.to];
  const terminals = new Map<number | string, Terminal>();
  for (const end of ends) {
    const endpoints = core.places.endpointsOf([end], query.options, areTargets, others);
    const points = endpoints.flatMap(({ part }) => part?.at ?? []);
    for (const endpoint of endpoints) {
      const { node, part, ownCost } = endpoint;
      const key = part ? `${part.at.edge} ${part.at.fraction} ${part.forward}` : node;
      if (ownCost >= (terminals.get(key)?.ownCost ?? Infinity)) continue;
      const twins = part ? points.filter(({ point }) => areOnePoint(point, part.at.point)) : [];
      terminals.set(key, { ...endpoint, twins });
    }
  }
  return [...terminals.values()];
}

export const liesOn = ({ twins }: Terminal, edge: number): boolean => twins.some((twin) => twin.edge === edge);

/** Whether the part of an edge that one terminal takes has the place of another on it. */
function covers({ part }: Terminal, isTarget: boolean, { twins }: Terminal): boolean {
  if (!part) return false;
  const { edge, fraction } = part.at;
  const side = part.forward === isTarget ? -1 : 1;
  return twins.some((twin) => twin.edge === edge && side * (twin.fraction - fraction) >= 0);
}

/** Whether a path can have both terminals, and pass neither twice. */
export const canPair = (start: Terminal, end: Terminal): boolean =>
  !covers(start, false, end) && !covers(end, true, start);

/** Whether a path over these whole edges, with no node twice, passes its start or its end twice. */
export function passesTerminal(start: Terminal, edges: Int32Array, end: Terminal): boolean {
  if (!start.part && !end.part) return false;
  return !canPair(start, end) || edges.some((edge) => liesOn(start, edge) || liesOn(end, edge));
}

/** All paths that pass no node. */
export function pathsWithinEdges(
  starts: readonly Terminal[],
  ends: readonly Terminal[],
  isDirected: boolean,
): WithinEdgePath[] {
  const endsOfEdge = new Map<number, Terminal[]>();
  for (const end of ends) {
    if (end.part) endsOfEdge.set(end.part.at.edge, [...(endsOfEdge.get(end.part.at.edge) ?? []), end]);
  }
  return starts.flatMap(({ part, ownCost, snap }) =>
    (endsOfEdge.get(part?.at.edge ?? -1) ?? []).flatMap((end) => {
      const path = end.part!.forward === part!.forward && pathWithinEdge(part!, end.part!, ownCost + end.ownCost);
      // To stay in one place is the same path in both directions.
      return path && (isDirected || path.part.forward || path.part.share > 0)
        ? [{ ...path, startSnap: snap, endSnap: end.snap }]
        : [];
    }),
  );
}
