// A hierarchy's weights under one weight for each edge.
//
// An arc between u and a higher w weighs the least of its edges and of its lower triangles, the paths through a lower
// v. Among equals the edge with the lowest id wins, then the lowest v. Partial customization keeps to the same rule, so
// a path never depends on earlier edits.
import { Values } from "../search/values";
import { AddedArcs } from "./added-arcs";
import { Hierarchy, InputEdge } from "./hierarchy";

/** What an arc of finite weight stands for: an edge, or a shortcut over two arcs. */
@unmanaged
export class Unpacking {
  /** A shortcut's arc from v to u; or the directed edge, inverted. */
  private first: i32;
  /** A shortcut's arc from v to w; or the XOR of the edge's nodes. */
  private second: i32;

  @inline setEdge(edge: InputEdge): void {
    this.first = ~edge.directedEdge;
    this.second = edge.ends;
  }

  @inline setShortcut(arcToTail: i32, arcToHead: i32): void {
    this.first = arcToTail;
    this.second = arcToHead;
  }

  @inline copy(other: Unpacking): void {
    store<u64>(changetype<usize>(this), load<u64>(changetype<usize>(other)));
  }

  @inline get isShortcut(): bool {
    return this.first >= 0;
  }

  @inline get arcToTail(): i32 {
    return this.first;
  }

  @inline get arcToHead(): i32 {
    return this.second;
  }

  @inline get directedEdge(): i32 {
    return ~this.first;
  }

  @inline otherEnd(node: i32): i32 {
    return node ^ this.second;
  }
}

/** i32 slots in an `Unpacking`. */
@shared export const UNPACKING_SLOTS = 2;

/** All arcs, in one direction of travel. */
@shared
@unmanaged
@final
export class ArcWeights {
  /** With padding at the end, for SIMD to read. */
  weights: Values<f32>;
  unpackings: Values<i32>;

  @inline unpacking(arc: i32): Unpacking {
    return this.unpackings.record<Unpacking>(arc);
  }
}

/** With weights beyond this, a sum could overflow float32 and pass for "no path". */
const GREATEST_SAFE_WEIGHT: f32 = 1e30;

@inline function isUnsafe(weight: f32): i32 {
  return (<i32>(weight > GREATEST_SAFE_WEIGHT)) & (<i32>(weight < Infinity));
}

@shared
@unmanaged
@final
export class Metric {
  hierarchy: Hierarchy;
  /** The input. Infinity closes an edge. */
  edgeWeights: Values<f32>;
  /** How many of them are too great. The metric cannot be used unless that is none. */
  unsafeCount: i32;
  up: ArcWeights;
  /** The same as `up` if the topology is undirected. */
  down: ArcWeights;
  /** The arcs that a partial customization has yet to look at. */
  heap: Values<u64>;
  heapSize: i32;
  heapCapacity: i32;
  /** How far a full customization has come within the chain at which it paused. */
  relaxedHeads: i32;
  added: AddedArcs;
  /** What a partial customization has overwritten, for as long as there is room. The size goes on counting. */
  journal: Values<i32>;
  journalSize: i32;
  journalCapacity: i32;

  @inline arcs(downward: bool): ArcWeights {
    return select(this.down, this.up, downward);
  }

  @inline setEdgeWeight(edge: i32, cost: f64): void {
    let weight = <f32>cost;
    const before = this.edgeWeights[edge];
    if (weight > GREATEST_SAFE_WEIGHT || before > GREATEST_SAFE_WEIGHT) {
      if (cost < Infinity) weight = min(weight, f32.MAX_VALUE);
      this.unsafeCount += isUnsafe(weight) - isUnsafe(before);
    }
    this.edgeWeights[edge] = weight;
  }
}

/** It may write up to three more than `count`. */
export function fillInfinity(values: Values<f32>, count: i32): void {
  for (let i = 0; i < count; i += 4) values.setVector(i, f32x4.splat(Infinity));
}
