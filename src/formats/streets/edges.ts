// Turns a network's stretches into the edges of a graph.
import { checkLimit, MAX_NODES, MAX_SHAPE_POINTS } from "../../base/limits.js";
import type { GraphFields } from "../../index.js";
import type { ShapeList } from "../../records/handover.js";
import { EdgeLists } from "../edge-fields.js";
import { localFactorsOf } from "./local.js";
import type { Network, Stretch } from "./network.js";
import type { LaneFields, Way } from "./ways.js";

/** The seconds that are lost between the ends of a stretch, as at traffic signals. */
export type DelayOf = (stretch: Stretch, isBackward: boolean) => number;

const isShared = (lane: LaneFields | undefined): boolean => (lane?.cost ?? lane?.length ?? lane?.columns) !== undefined;

/** Whether one undirected edge can serve both directions. */
function isSymmetric({ forward, backward }: Way): boolean {
  return (
    !!forward && !!backward && (["speed", "cost", "isLocal"] as const).every((key) => forward[key] === backward[key])
  );
}

/** The share of its way's length that each stretch has, for the ways that have amounts to share out. */
function sharesOf(network: Network): Float64Array {
  const { stretches } = network;
  const shares = new Float64Array(stretches.length).fill(1);
  for (let first = 0, end = 0; first < stretches.length; first = end) {
    const { way } = stretches[first];
    while (stretches[end]?.way === way) end++;
    if (!isShared(way.forward) && !isShared(way.backward)) continue;
    let total = 0;
    for (let i = first; i < end; i++) total += shares[i] = network.metresOf(stretches[i]);
    for (let i = first; i < end; i++) shares[i] = total > 0 ? shares[i] / total : 1 / (end - first);
  }
  return shares;
}

/** No point snaps to a tunnel, or to a ferry that has streets at both ends, unless there is nothing else. */
function snappableOf(network: Network): (stretch: Stretch) => boolean {
  const degrees = network.degrees();
  const isSnappable = ({ way: { passage }, from, to }: Stretch): boolean =>
    !passage?.isUnderground && !(passage?.isFerry && degrees[from] > 1 && degrees[to] > 1);
  return network.stretches.some(isSnappable) ? isSnappable : () => true;
}

export class StreetEdges {
  readonly directed: boolean;
  /** For each stretch, its directed edges along it and against it, as the handover has them; -1 if there is none. */
  readonly directedEdges: Int32Array;
  readonly #network: Network;
  readonly #lists = new EdgeLists();
  readonly #snappable: boolean[] = [];
  /** Twice the stretch of each edge, plus 1 if the edge runs against it. */
  readonly #sides: number[] = [];

  constructor(network: Network, delayOf: DelayOf = () => 0) {
    const { stretches } = network;
    checkLimit(network.nodeCount, MAX_NODES, "nodes");
    this.#network = network;
    this.directed = stretches.some((each) => !isSymmetric(each.way) || delayOf(each, false) !== delayOf(each, true));
    this.directedEdges = new Int32Array(2 * stretches.length).fill(-1);
    const [shares, factors, isSnappable] = [sharesOf(network), localFactorsOf(network), snappableOf(network)];
    for (let side = 0; side < 2 * stretches.length; side++) {
      const [stretch, share, isBackward] = [stretches[side >> 1], shares[side >> 1], side % 2 === 1];
      const { way, from, to } = stretch;
      const lane = isBackward ? way.backward : way.forward;
      if (!lane) continue;
      if (isBackward && !this.directed) {
        this.directedEdges[side] = this.directedEdges[side - 1] + 1;
        continue;
      }
      const factor = lane.isLocal ? factors.get(stretch) : undefined;
      const fields = this.#adjusted(lane, stretch, share, delayOf(stretch, isBackward), factor);
      this.#lists.add(isBackward ? to : from, isBackward ? from : to, fields, way.properties, share);
      this.#snappable.push(isSnappable(stretch));
      this.directedEdges[side] = 2 * (this.#sides.push(side) - 1);
    }
  }

  /** A delay lowers the speed, and a local road's factor gives the edge a cost of its own. */
  #adjusted(lane: LaneFields, stretch: Stretch, share: number, delay: number, factor: number | undefined): LaneFields {
    if (delay === 0 && factor === undefined) return lane;
    const metres = lane.length === undefined ? this.#network.metresOf(stretch) : lane.length * share;
    const seconds = metres / lane.speed! + delay;
    if (!(metres > 0 && seconds > 0 && seconds < Infinity)) return lane;
    return { ...lane, speed: metres / seconds, cost: lane.cost ?? (factor && (factor * seconds) / share) };
  }

  /** `undefined` if all edges are straight. */
  shapes(): ShapeList | undefined {
    const { stretches, positions } = this.#network;
    const counts = Int32Array.from(this.#sides, (side) => stretches[side >> 1].last - stretches[side >> 1].first - 1);
    const total = counts.reduce((sum, count) => sum + count, 0);
    if (total === 0) return undefined;
    checkLimit(total, MAX_SHAPE_POINTS, "points in shapes");
    const coordinates = new Float64Array(2 * total);
    let at = 0;
    for (const side of this.#sides) {
      const { vertices, first, last } = stretches[side >> 1];
      for (let i = 1; i < last - first; i++) {
        const vertex = vertices[side % 2 === 1 ? last - i : first + i];
        coordinates[at++] = positions.x[vertex];
        coordinates[at++] = positions.y[vertex];
      }
    }
    return { counts, coordinates };
  }

  /** All that `new Graph` takes, but for the shapes. */
  toFields(): GraphFields {
    const { vertexOfNode, positions, nodeCount } = this.#network;
    const [x, y] = [positions.x, positions.y].map((axis) => vertexOfNode.map((vertex) => axis[vertex]));
    const snappable = this.#snappable.includes(false) ? this.#snappable : undefined;
    return { nodeCount, ...this.#lists.toFields(), x, y, snappable, geographic: true, directed: this.directed };
  }
}
