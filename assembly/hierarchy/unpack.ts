// Turns the arcs of a hierarchy's path into the graph's own nodes and edges.
import { cutLoops } from "../graph/loops";
import { measureWays } from "../graph/measure";
import { Search } from "../search/search";
import { Values } from "../values";
import { DOWNWARD, meetingDepth, UPWARD } from "./label";

/** An arc of the path, in a linked list. They are kept where the trail's figures will go. */
@unmanaged
@final
class Piece {
  /** The arc times 2, plus 1 if it is travelled downward. */
  move: i32;
  next: i32;
  firstPart: i32;
  secondPart: i32;
}

@inline function pieceAt(search: Search, index: i32): Piece {
  return changetype<Piece>(search.trail.figures.addressOf(index << 1));
}

/** Appends the arcs between a label's own node and an ancestor, from the top down. Returns the new count, or -1. */
function listArcs(search: Search, label: i32, top: i32, node: i32, count: i32): i32 {
  const hierarchy = search.customization.hierarchy;
  const ranks = hierarchy.lane<i32>(label + 1);
  const froms = hierarchy.lane<i32>(label + 2);
  for (let depth = top, end = hierarchy.rankOfNode[node]; ranks[depth] != end; depth = froms[depth]) {
    if (count + 1 >= search.trail.room) return -1;
    const tail = ranks[froms[depth]];
    search.trail.edges[count++] =
      ((hierarchy.row(tail).firstArc + hierarchy.positionOf(tail, ranks[depth])) << 1) | (<i32>(label == DOWNWARD));
  }
  return count;
}

/**
 * Splits the arcs in `trail.edges` until all are edges, a level at a time so that the cache misses overlap. Returns the
 * new count of pieces, or -1 if they do not fit.
 */
function unpack(search: Search, count: i32): i32 {
  const custom = search.customization;
  const trail = search.trail;
  let open = trail.states;
  let later = trail.edges;
  for (let i = 0; i < count; i++) {
    pieceAt(search, i).move = trail.edges[i];
    pieceAt(search, i).next = i + 1;
    open[i] = i;
  }
  for (let openCount = count; openCount > 0;) {
    for (let i = 0; i < openCount; i++) {
      const piece = pieceAt(search, open[i]);
      store<u64>(
        changetype<usize>(piece),
        load<u64>(custom.lanes(piece.move & 1).parts.addressOf(piece.move & ~1)),
        offsetof<Piece>("firstPart"),
      );
    }
    let splitCount = 0;
    for (let i = 0; i < openCount; i++) {
      const index = open[i];
      open[splitCount] = index;
      splitCount += <i32>(pieceAt(search, index).firstPart >= 0);
    }
    if (count + splitCount >= trail.room) return -1;
    for (let i = 0; i < splitCount; i++, count++) {
      const piece = pieceAt(search, open[i]);
      const added = pieceAt(search, count);
      const downward = piece.move & 1;
      // Either way, the path first goes down to the middle node and then up.
      piece.move = (select(piece.secondPart, piece.firstPart, downward) << 1) | 1;
      added.move = select(piece.firstPart, piece.secondPart, downward) << 1;
      added.next = piece.next;
      piece.next = count;
      later[i << 1] = open[i];
      later[(i << 1) + 1] = count;
    }
    openCount = splitCount << 1;
    const done = open;
    open = later;
    later = done;
  }
  return count;
}

/** Writes the path whose labels are in the scratch to the trail. Returns false if it does not fit. */
export function traceHierarchy(search: Search): bool {
  const trail = search.trail;
  const top = meetingDepth(search.customization.hierarchy);
  let count = listArcs(search, UPWARD, top, search.bestSource, 0);
  if (count < 0) return false;
  trail.edges.reverse(0, count);
  count = listArcs(search, DOWNWARD, top, search.bestState, count);
  if (count < 0 || (count = unpack(search, count)) < 0) return false;

  const nodes: Values<i32> = trail.states;
  const flips = <i32>!search.graph.directed;
  nodes[0] = search.bestSource;
  for (let step = 0, piece = pieceAt(search, 0); step < count; step++, piece = pieceAt(search, piece.next)) {
    trail.edges[step] = ~piece.firstPart ^ (piece.move & flips);
    nodes[step + 1] = nodes[step] ^ piece.secondPart;
  }
  trail.length = count + 1;
  measureWays(search);
  cutLoops(search);
  return true;
}
