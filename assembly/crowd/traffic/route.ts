// Routes on a graph, packed as the choice made at each junction.
//
// A choice is the index of an exit of the node. One more than that is written in Elias's gamma code, lowest bit first: as
// many zeros as it has bits after its leading one, a one, and those bits. So a street takes two or three bits.
import { Values } from "../../search/values";
import { RouteHeader } from "../agents";

@unmanaged
@final
export class Exit {
  /** Inverted once the edge has been split. */
  directedEdge: i32;
  head: i32;

  @inline get isRetired(): bool {
    return this.directedEdge < 0;
  }

  /** Whether or not it is retired. */
  @inline get directedEdgeThen(): i32 {
    return this.directedEdge ^ (this.directedEdge >> 31);
  }
}

/** Unlike a graph's arcs, a node's exits are only ever added to. So a choice keeps its meaning through all edits. */
@shared
@unmanaged
@final
export class Exits {
  /** For each node. */
  firsts: Values<i32>;
  counts: Values<i32>;
  /** Two words for each exit. */
  exits: Values<i32>;
  /** For each directed edge. */
  choices: Values<i32>;

  @inline of(node: i32, choice: i32): Exit {
    return this.exits.record<Exit>(this.firsts[node] + choice);
  }
}

/** The choices follow it. */
@unmanaged
@final
export class RoadRoute extends RouteHeader {
  /** The tail of the first edge, or the only node. */
  firstNode: i32;
  epoch: i32;
  /** Where it starts on the first edge, and ends on the last. */
  startShare: f32;
  endShare: f32;

  @inline addressOf(cursor: u32): usize {
    return changetype<usize>(this) + offsetof<RoadRoute>() + (cursor >> 3);
  }

  @inline choiceAt(cursor: u32): i32 {
    const bits = load<u64>(this.addressOf(cursor)) >> (<u64>(cursor & 7));
    const zeros = ctz(bits);
    const leading = (<u64>1) << zeros;
    return <i32>(leading | ((bits >> (zeros + 1)) & (leading - 1))) - 1;
  }

  /** Into bits that are zero. */
  @inline write(cursor: u32, choice: i32): void {
    const zeros: u64 = bitsOf(choice) >> 1;
    const offset: u64 = cursor & 7;
    const leading: u64 = 1 << zeros;
    const code = (leading | ((choice + 1 - leading) << (zeros + 1))) << offset;
    store<u64>(this.addressOf(cursor), load<u64>(this.addressOf(cursor)) | code);
  }
}

@inline export function bitsOf(choice: i32): u32 {
  return 63 - 2 * clz(choice + 1);
}
