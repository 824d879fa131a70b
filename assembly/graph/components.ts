// Connected components, ignoring direction, as a union-find forest. A new connection merges two sets at once. Losing
// one may split a set, which a forest cannot do, so the sets become coarse: different sets still prove "no path".
import { Values } from "../search/values";

@shared export enum Accuracy {
  Missing,
  Coarse,
  Exact,
}

@shared
@unmanaged
@final
export class Components {
  /** A node's parent, or `~rank` at a root. */
  parents: Values<i32>;
  accuracy: Accuracy;

  @inline rootOf(node: i32): i32 {
    const parents = this.parents;
    for (let parent = parents[node]; parent >= 0; parent = parents[node]) {
      const grandparent = parents[parent];
      if (grandparent < 0) return parent;
      parents[node] = grandparent;
      node = grandparent;
    }
    return node;
  }

  /** Merges the sets of two nodes, and returns the root. */
  join(a: i32, b: i32): i32 {
    const parents = this.parents;
    a = this.rootOf(a);
    b = this.rootOf(b);
    if (a == b) return a;
    if (parents[a] > parents[b]) {
      parents[a] = b;
      return b;
    }
    if (parents[a] == parents[b]) parents[a] = parents[a] - 1;
    parents[b] = a;
    return a;
  }

  /** Starts again with every node alone. */
  reset(nodeCount: i32): void {
    this.parents.fillBytes(0xff, nodeCount);
    this.accuracy = Accuracy.Exact;
  }

  @inline coarsen(): void {
    if (this.accuracy == Accuracy.Exact) this.accuracy = Accuracy.Coarse;
  }
}

export function componentOf(components: Components, node: i32): i32 {
  return components.rootOf(node);
}

/** A node of the largest set. `sizes` must hold a 0 for each node. */
export function nodeOfLargest(components: Components, nodeCount: i32, sizes: Values<i32>): i32 {
  let best = 0;
  let bestSize = 0;
  for (let node = 0; node < nodeCount; node++) {
    const root = components.rootOf(node);
    const size = sizes[root] + 1;
    sizes[root] = size;
    best = select(node, best, size > bestSize);
    bestSize = max(size, bestSize);
  }
  return best;
}
