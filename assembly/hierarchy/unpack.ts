// Unpacks the shortcuts of a hierarchy's path into the topology's own nodes and edges.
import { reversedIf } from "../search/edges";
import { PathBuffer } from "../search/path";
import { arcOf, directedArc, Hierarchy, isDownward } from "./hierarchy";
import { BACKWARD, findLabelWithPredecessors, FORWARD, labelPredecessors, labelRanks, meetingDepth } from "./label";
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
 * Appends to `count` arcs those from the ancestor at depth `top` down to `node`, whose label is in the scratch. Returns
 * the new count, or -1 if they do not fit. The arcs lie where the path's next edges will go.
 */
function appendArcs(hierarchy: Hierarchy, backward: bool, top: i32, node: i32, path: PathBuffer, count: i32): i32 {
  const ranks = labelRanks(hierarchy, backward);
  const predecessors = labelPredecessors(hierarchy, backward);
  const arcs = path.edges.from(path.length);
  for (let depth = top, end = hierarchy.rankOfNode[node]; ranks[depth] != end; depth = predecessors[depth]) {
    if (path.length + count + 1 >= path.capacity) return -1;
    arcs[count++] = directedArc(hierarchy.arcBetween(ranks[predecessors[depth]], ranks[depth]), backward);
  }
  return count;
}

/**
 * Makes a list of those arcs, and splits its shortcuts until only edges are left. It goes a level at a
 * time, so that the cache misses overlap. Returns the new count, or -1 if they do not fit.
 */
function splitShortcuts(metric: Metric, path: PathBuffer, count: i32): i32 {
  let level = path.nodes.from(path.length);
  let nextLevel = path.edges.from(path.length);
  for (let i = 0; i < count; i++) {
    pathArc(path, i).directedArc = nextLevel[i];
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
    if (path.length + count + shortcutCount >= path.capacity) return -1;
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

/** Appends the path between two nodes whose labels are in the scratch. Returns false if it does not fit. */
function appendLeg(metric: Metric, source: i32, target: i32, path: PathBuffer): bool {
  const hierarchy = metric.hierarchy;
  const nodes = path.nodes.from(path.length);
  const edges = path.edges.from(path.length);
  const top = meetingDepth(hierarchy);
  let count = appendArcs(hierarchy, FORWARD, top, source, path, 0);
  if (count < 0 || path.length == path.capacity) return false;
  edges.reverse(0, count);
  count = appendArcs(hierarchy, BACKWARD, top, target, path, count);
  if (count < 0 || (count = splitShortcuts(metric, path, count)) < 0) return false;

  // Without directions, an arc stores only the upward one.
  const isUndirected = <i32>!hierarchy.topology.isDirected;
  nodes[0] = source;
  for (let step = 0, arc = pathArc(path, 0); step < count; step++, arc = pathArc(path, arc.next)) {
    edges[step] = reversedIf(arc.directedEdge, <bool>(isUndirected & (<i32>isDownward(arc.directedArc))));
    nodes[step + 1] = arc.otherEnd(nodes[step]);
  }
  path.length += count + 1;
  return true;
}

/** Writes the nodes and directed edges of the path that the last query found. Returns false if it does not fit. */
export function unpackPath(metric: Metric, path: PathBuffer): bool {
  const added = metric.added;
  let source = metric.hierarchy.source;
  path.length = 0;
  for (let index = added.first; ; index = added.arc(index).next) {
    const target = index < 0 ? metric.hierarchy.target : added.arc(index).tail;
    if (added.first >= 0) {
      findLabelWithPredecessors(metric, source, FORWARD);
      findLabelWithPredecessors(metric, target, BACKWARD);
    }
    if (!appendLeg(metric, source, target, path)) return false;
    if (index < 0) break;
    path.edges[path.length - 1] = added.arc(index).directedEdge;
    source = added.arc(index).head;
  }
  return true;
}
