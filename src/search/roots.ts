// The endpoints that a field grows from, and which of the user's ends each belongs to.
import type { Endpoint } from "./endpoints.js";
import type { Places } from "./places.js";
import type { End, Options } from "./query.js";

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
