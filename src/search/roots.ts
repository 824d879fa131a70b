// The endpoints that a field grows from, and which of the user's ends each belongs to.
import type { EdgePoint, Endpoint } from "./endpoints.js";
import type { Places } from "./places.js";
import type { End, Options, Spot } from "./query.js";

export interface Root extends Endpoint {
  /** The index of its end. It is set on the roots of every tree. */
  end?: number;
}

/** The ends' endpoints, in order. */
export function rootsOf(places: Places, ends: readonly End[], options: Options, areTargets: boolean): Root[] {
  const roots: Root[] = [];
  ends.forEach((end, index) => {
    for (const root of places.endpointsOf([end], options, areTargets) as Root[]) {
      root.end = index;
      roots.push(root);
    }
  });
  return roots;
}

/** The places at which some roots lie, wherever their ends were. */
export function endsOf(roots: readonly Endpoint[], epoch: number): End[] {
  const spotOf = ({ edge, fraction, point }: EdgePoint): Spot => ({ ...point, onEdge: { edge, fraction, epoch } });
  return roots.map(({ node, part, ownCost }) => ({ at: part ? spotOf(part.at) : node, cost: ownCost }));
}
