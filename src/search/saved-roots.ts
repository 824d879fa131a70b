// A save does not say which end each root of a field belongs to, so that is worked out again when it is loaded.
import { LargeMap } from "../base/large-map.js";
import type { Places } from "./places.js";
import type { PathQuery } from "./query.js";
import { type Root, rootsOf } from "./roots.js";
import type { ShortestPathTree } from "./tree.js";

const keyOf = ({ node, ownCost, part }: Root): string =>
  [node, ownCost, part?.at.edge, part?.at.fraction, part?.forward].join();

const shareAPoint = ({ part: a }: Root, { part: b }: Root): boolean =>
  !!a && !!b && a.at.point.x === b.at.point.x && a.at.point.y === b.at.point.y;

/**
 * Sets `end` on a loaded tree's roots. A root belongs to the first end that has such an endpoint now. If an edit has
 * made its point snap elsewhere, it goes by order: the roots were saved in that of their ends.
 */
export function numberRoots(tree: ShortestPathTree, query: PathQuery, places: Places): ShortestPathTree {
  const ends = tree.reversed ? query.to : query.from;
  const endOfKey = new LargeMap<string, number>();
  // With that option, a grid also lists the cells that have become walls.
  for (const root of rootsOf(places, ends, { ...query.options, allowBlockedStart: true }, tree.reversed)) {
    if (!endOfKey.has(keyOf(root))) endOfKey.set(keyOf(root), root.end!);
  }
  for (const root of tree.roots) root.end = endOfKey.get(keyOf(root));
  const known = new Set(tree.roots.map(({ end }) => end));
  let next = 0;
  tree.roots.forEach((root, i) => {
    const before = tree.roots[i - 1] as Root | undefined;
    if (root.end === undefined && before?.ownCost === root.ownCost && shareAPoint(before, root)) root.end = before.end;
    for (; root.end === undefined && next < ends.length; next++) {
      if (typeof ends[next].at !== "number" && ends[next].cost === root.ownCost && !known.has(next)) root.end = next;
    }
    root.end ??= before?.end ?? 0;
    next = Math.max(next, root.end + 1);
  });
  return tree;
}
