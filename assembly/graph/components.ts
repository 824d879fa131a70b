// Connected components, ignoring direction, as a union-find forest. A new connection merges two sets at once. Losing
// one may split a set, which a forest cannot do, so the sets become coarse: different sets still prove "no path".
import { Values } from "../search/values";

@shared export enum Accuracy {
  Missing,
  /** They are being found: the arcs of some nodes have been joined, and so has each new connection. */
  Partial,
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
  /** While they are missing, how many nodes have been reset. While they are partial, how many have been joined. */
  doneCount: i32;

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

  @inline become(accuracy: Accuracy): void {
    this.accuracy = accuracy;
    this.doneCount = 0;
  }

  /** Notes a lost connection. Partial sets may have it already, so those start over. */
  @inline coarsen(): void {
    if (this.accuracy == Accuracy.Exact) this.accuracy = Accuracy.Coarse;
    if (this.accuracy == Accuracy.Partial) this.become(Accuracy.Missing);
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
