// A graph's turn rules, as a small table for each junction that has some.
//
// An arrival is how a traveller has come to a node: by a directed edge, by a prefix (inverted), or not at all. A prefix
// is two or more edges in a row with which a sequence begins, so it is the longest such that counts.
import { Values } from "../../search/values";

/** The arrival of a traveller that starts at the node. */
@shared export const AT_REST = 0x7fffffff;

@unmanaged
@final
export class TurnEntry {
  arrival: i32;
  directedEdge: i32;
  /** The arrival at that edge's other end. */
  next: i32;
  /** After an edge, the turn's delay, or -1 if none is set. After a prefix, what sequences add to that. */
  delay: f32;
}

/** i32 slots in a `TurnEntry`. */
@shared export const TURN_ENTRY_SLOTS = 4;

/** The counts are followed by the prefixes that end at the junction, and then by its entries in order. */
@unmanaged
@final
export class TurnTable {
  prefixCount: i32;
  entryCount: i32;

  /** As arrivals. */
  @inline get prefixes(): Values<i32> {
    return changetype<Values<i32>>(this).from(2);
  }

  find(arrival: i32, directed: i32): TurnEntry | null {
    const entries = this.prefixes.from(this.prefixCount);
    for (let first = 0, end = this.entryCount; first < end;) {
      const middle = (first + end) >> 1;
      const entry = entries.record<TurnEntry>(middle);
      if (entry.arrival == arrival && entry.directedEdge == directed) return entry;
      if (entry.arrival < arrival || (entry.arrival == arrival && entry.directedEdge < directed)) first = middle + 1;
      else end = middle;
    }
    return null;
  }
}

@shared
@unmanaged
@final
export class TurnTables {
  uTurnCost: f32;
  /** Where each node's table starts; 0 if it has none. */
  starts: Values<i32>;
  tables: Values<i32>;
  /** The last directed edge of each prefix. */
  lastEdges: Values<i32>;
  prefixCount: i32;

  @inline tableOf(node: i32): TurnTable | null {
    const start = this.starts[node];
    return start ? changetype<TurnTable>(this.tables.from(start)) : null;
  }

  /** The directed edge of an arrival that is not at rest. */
  @inline edgeOf(arrival: i32): i32 {
    return arrival < 0 ? this.lastEdges[~arrival] : arrival;
  }
}
