// The turns at each node, and what barriers, signals and corners make of them.
//
// A side is a stretch in one direction: twice its index, plus 1 if it is taken against its line.
import { RADIANS } from "../../base/globe.js";
import type { SetTurn } from "../../records/handover.js";
import type { Network } from "../streets/network.js";
import { columnOf, SIGNAL_DELAYS, type Travel, TURN_DELAYS } from "../streets/tables.js";
import { Mark, signalFor } from "./marks.js";

/** A node with k stretches has k² turns. No real junction has more than this, and one that does gets no delays. */
const MAX_DELAYED_DEGREE = 16;
/** Beyond this many degrees, a turn goes back along the same line, and costs what a U-turn does. */
const U_TURN = 179.99;

export class Junctions {
  readonly network: Network;
  readonly #directedEdges: Int32Array;
  /** The sides that leave each node, one node after another, and where those of each node end. */
  readonly #sides: Int32Array;
  readonly #ends: Int32Array;

  constructor(network: Network, directedEdges: Int32Array) {
    this.network = network;
    this.#directedEdges = directedEdges;
    this.#sides = new Int32Array(directedEdges.length);
    let total = 0;
    this.#ends = network.degrees().map((degree) => (total += degree) - degree);
    for (let side = 0; side < directedEdges.length; side++) this.#sides[this.#ends[this.headOf(side ^ 1)]++] = side;
  }

  headOf(side: number): number {
    const { from, to } = this.network.stretches[side >> 1];
    return side & 1 ? from : to;
  }

  isOpen(side: number): boolean {
    return this.#directedEdges[side] >= 0;
  }

  /** Open or not. */
  sidesFrom(node: number): Int32Array {
    return this.#sides.subarray(node > 0 ? this.#ends[node - 1] : 0, this.#ends[node]);
  }

  /** Sets a rule for some sides in a row, unless one of them is closed anyway. */
  setter(setTurn: SetTurn): SetTurn {
    return (sides, delay) => {
      const edges: number[] = [];
      for (const side of sides) edges.push(this.#directedEdges[side]);
      if (!edges.includes(-1)) setTurn(edges, delay);
    };
  }

  /** The degrees clockwise from north in which a side leaves its node. */
  #bearingOf(side: number): number {
    const { x, y } = this.network.positions;
    const { vertices, first, last } = this.network.stretches[side >> 1];
    const from = vertices[side & 1 ? last : first];
    const to = vertices[side & 1 ? last - 1 : first + 1];
    const east = ((x[to] - x[from] + 540) % 360) - 180;
    return Math.atan2(east * Math.cos(y[from] * RADIANS), y[to] - y[from]) / RADIANS;
  }

  /** The degrees of a turn to the right, from -180 to 180. */
  angleOf(arrival: number, next: number): number {
    return ((this.#bearingOf(next) - this.#bearingOf(arrival ^ 1) + 360) % 360) - 180;
  }

  /** Bans all but U-turns at closed nodes, and gives the other turns their delays. */
  setAll(marks: Uint8Array, travel: Travel, set: SetTurn): void {
    const signal = columnOf(SIGNAL_DELAYS, travel);
    // By whole degrees.
    const corners = Array.from({ length: 181 }, (_, angle) => {
      const [, delays] = TURN_DELAYS.find(([degrees]) => angle >= degrees) ?? [];
      return delays ? columnOf(delays, travel) : 0;
    });
    const hasCorners = corners.some((delay) => delay > 0);
    const bearings = new Float64Array(MAX_DELAYED_DEGREE);
    this.network.vertexOfNode.forEach((vertex, node) => {
      const mark = marks[vertex];
      if (mark === 0 && !hasCorners) return;
      const sides = this.sidesFrom(node);
      if (mark & Mark.Closed) {
        for (const back of sides) for (const next of sides) if (next !== back) set([back ^ 1, next], Infinity);
        return;
      }
      const isJunction = hasCorners && sides.length > 2;
      if ((!isJunction && mark === 0) || sides.length > MAX_DELAYED_DEGREE) return;
      for (let i = 0; i < sides.length; i++) bearings[i] = this.#bearingOf(sides[i]);
      for (let i = 0; i < sides.length; i++) {
        const arrival = sides[i] ^ 1;
        const wait = mark & signalFor(arrival % 2 === 1) ? signal : 0;
        for (let j = 0; j < sides.length; j++) {
          const angle = Math.abs(Math.abs(bearings[i] - bearings[j]) - 180);
          const corner = isJunction ? corners[angle | 0] : 0;
          if (angle < U_TURN && wait + corner > 0) set([arrival, sides[j]], wait + corner);
        }
      }
    });
  }
}
