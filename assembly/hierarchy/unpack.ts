// Unpacks the shortcuts of a hierarchy's path into the topology's own nodes and edges.
import { reversedIf } from "../search/edges";
import { PathBuffer } from "../search/path";
import { arcOf, directedArc, Hierarchy, isDownward } from "./hierarchy";
import { BACKWARD, FORWARD, labelPredecessors, labelRanks, meetingDepth } from "./label";
import { Metric, Unpacking } from "./metric";

/** An arc of the path, in a linked list. The list is kept where the path's step costs will go. */
@unmanaged
@final
class PathArc extends Unpacking {
  directedArc: i32;
  next: i32;
}

@inline function pathArc(path: PathBuffer, index: i32): PathArc {
  return path.stepCosts.record<PathArc>(index);
}

/**
 * Appends to the `count` arcs in `path.edges` those from the ancestor at depth `top` down to a label's own node.
 * Returns the new count, or -1 if they do not fit.
 */
function appendArcs(hierarchy: Hierarchy, backward: bool, top: i32, path: PathBuffer, count: i32): i32 {
  const ranks = labelRanks(hierarchy, backward);
  const predecessors = labelPredecessors(hierarchy, backward);
  const end = hierarchy.rankOfNode[backward ? hierarchy.target : hierarchy.source];
  for (let depth = top; ranks[depth] != end; depth = predecessors[depth]) {
    if (count + 1 >= path.capacity) return -1;
    path.edges[count++] = directedArc(hierarchy.arcBetween(ranks[predecessors[depth]], ranks[depth]), backward);
  }
  return count;
}

/**
 * Makes a list of the arcs in `path.edges`, and splits its shortcuts until only edges are left. It goes a level at a
 * time, so that the cache misses overlap. Returns the new count, or -1 if they do not fit.
 */
function splitShortcuts(metric: Metric, path: PathBuffer, count: i32): i32 {
  let level = path.nodes;
  let nextLevel = path.edges;
  for (let i = 0; i < count; i++) {
    pathArc(path, i).directedArc = path.edges[i];
    pathArc(path, i).next = i + 1;
    level[i] = i;
  }
  for (let levelSize = count; levelSize > 0;) {
    for (let i = 0; i < levelSize; i++) {
      const arc = pathArc(path, level[i]);
      arc.copy(metric.arcs(isDownward(arc.directedArc)).unpacking(arcOf(arc.directedArc)));
    }
    let shortcutCount = 0;
    for (let i = 0; i < levelSize; i++) {
      const index = level[i];
      level[shortcutCount] = index;
      shortcutCount += <i32>pathArc(path, index).isShortcut;
    }
    if (count + shortcutCount >= path.capacity) return -1;
    for (let i = 0; i < shortcutCount; i++, count++) {
      const first = pathArc(path, level[i]);
      const second = pathArc(path, count);
      const downward = isDownward(first.directedArc);
      // In either direction, a shortcut goes down to its middle node and then up.
      first.directedArc = directedArc(select(first.arcToHead, first.arcToTail, downward), true);
      second.directedArc = directedArc(select(first.arcToTail, first.arcToHead, downward), false);
      second.next = first.next;
      first.next = count;
      nextLevel[2 * i] = level[i];
      nextLevel[2 * i + 1] = count;
    }
    levelSize = 2 * shortcutCount;
    const done = level;
    level = nextLevel;
    nextLevel = done;
  }
  return count;
}

/** Writes the nodes and directed edges of the path that the last query found. Returns false if it does not fit. */
export function unpackPath(metric: Metric, path: PathBuffer): bool {
  const hierarchy = metric.hierarchy;
  const top = meetingDepth(hierarchy);
  let count = appendArcs(hierarchy, FORWARD, top, path, 0);
  if (count < 0) return false;
  path.edges.reverse(0, count);
  count = appendArcs(hierarchy, BACKWARD, top, path, count);
  if (count < 0 || (count = splitShortcuts(metric, path, count)) < 0) return false;

  const nodes = path.nodes;
  // Without directions, an arc stores only the upward one.
  const isUndirected = <i32>!hierarchy.topology.isDirected;
  nodes[0] = hierarchy.source;
  for (let step = 0, arc = pathArc(path, 0); step < count; step++, arc = pathArc(path, arc.next)) {
    path.edges[step] = reversedIf(arc.directedEdge, <bool>(isUndirected & (<i32>isDownward(arc.directedArc))));
    nodes[step + 1] = arc.otherEnd(nodes[step]);
  }
  path.length = count + 1;
  return true;
}
