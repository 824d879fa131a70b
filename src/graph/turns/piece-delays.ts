// The delays that the turns of a piece of a route have now. They depend on the edges before it.
import { directedEdge } from "../../search/directed-edge.js";
import { isForward } from "../../search/route.js";
import { type Earlier, PIECE_STEPS } from "../../search/steps.js";
import type { PieceCodec } from "../pieces.js";
import type { GraphStore } from "../store.js";
import { Traveller } from "./states.js";

/** At least `count` of the directed edges before a piece, or all. It spoils the codec's piece. */
function edgesBefore(earlier: Earlier, piece: number, count: number, codec: PieceCodec): number[] {
  const edges: number[] = [];
  if ("edges" in earlier) {
    for (let end = piece * PIECE_STEPS, step = Math.max(end - count, 0); step < end; step++)
      edges.push(directedEdge(earlier.edges[step], !isForward(earlier.stepCosts!, step)));
    return edges;
  }
  while (piece > 0 && edges.length < count) {
    const before = codec.decode(earlier[--piece], false);
    edges.unshift(...before.directedEdges.subarray(Math.max(before.count - count, 0), before.count));
  }
  return edges;
}

/** One who has come as far as a piece; `undefined` if there are no turn rules. It spoils the codec's piece. */
export function travellerAt(
  store: GraphStore,
  codec: PieceCodec,
  earlier: Earlier = [],
  piece = 0,
): Traveller | undefined {
  if (!store.turns.refresh()) return undefined;
  const traveller = new Traveller(store.graph);
  for (const directed of edgesBefore(earlier, piece, store.turns.memory, codec)) traveller.take(directed);
  return traveller;
}
