// A leg as a row of streets and junctions. A junction has the index of the step that leaves it.
import type { ItineraryLeg, ItineraryStep } from "../../records/itinerary.js";
import { angleBetween } from "./angles.js";
import { type Hop, Network, TINY } from "./network.js";
import type { Street } from "./street.js";

/** A road at a junction, by which the leg neither comes nor goes. */
export interface Branch {
  street: Street;
  /** The turn into it. */
  angle: number;
  isExit: boolean;
}

export interface Junction {
  from: Street;
  onto: Street;
  /** 0 at a mere vertex of one street. */
  angle: number;
  isUTurn: boolean;
  /** None where one edge just follows another. */
  branches: Branch[];
}

export class Course {
  readonly streets: Street[];
  /** The first and the last step that count. Those beyond are too short, as where a point snaps beside a node. */
  readonly first: number;
  readonly last: number;
  readonly #steps: ItineraryStep[];
  readonly #network: Network;
  /** The metres before each step, and then those of all. */
  readonly #starts = [0];
  readonly #junctions: Junction[] = [];

  /** The leg must have a step. */
  constructor(leg: ItineraryLeg) {
    const [steps, network] = [(this.#steps = leg.steps), (this.#network = new Network(leg))];
    this.streets = steps.map((step) => network.streetOf(step));
    for (const { points } of steps) this.#starts.push(this.#starts.at(-1)! + network.ruler.lengthOf(points));
    let [first, last] = [0, steps.length - 1];
    while (first < last && this.metresBetween(0, first + 1) < TINY) first++;
    while (last > first && this.metresBetween(last, steps.length) < TINY) last--;
    [this.first, this.last] = [first, last];
  }

  /** From the start of one step to the start of another. */
  metresBetween(from: number, to: number): number {
    return this.#starts[to] - this.#starts[from];
  }

  #hop(step: number, backward: boolean): Hop | undefined {
    const points = this.#steps[step]?.points;
    const to = this.#steps[backward ? step : step + 1]?.turn?.node ?? -1;
    return points && { points: backward ? [...points].reverse() : points, to };
  }

  #isUTurn(step: number): boolean {
    const turn = this.#steps[step]?.turn;
    return turn !== undefined && this.#network.areTwins(turn.back, turn.ahead);
  }

  bearingAfter(step: number): number {
    const next = (_: Hop, count: number): Hop | undefined =>
      this.#isUTurn(step + count) ? undefined : this.#hop(step + count, false);
    return this.#network.bearingAlong(this.#hop(step, false)!, next);
  }

  #bearingBefore(step: number): number {
    const next = (_: Hop, count: number): Hop | undefined =>
      this.#isUTurn(step - count) ? undefined : this.#hop(step - 1 - count, true);
    return this.#network.bearingAlong(this.#hop(step - 1, true)!, next) + 180;
  }

  /** The turn from before one junction to after another. */
  angleOver(first: number, last: number): number {
    return angleBetween(this.#bearingBefore(first), this.bearingAfter(last));
  }

  /** For any step but the first. */
  junctionAt(step: number): Junction {
    return (this.#junctions[step] ??= this.#survey(step));
  }

  #survey(step: number): Junction {
    const network = this.#network;
    const { node, back, ahead } = this.#steps[step].turn!;
    const [from, onto, isUTurn] = [this.streets[step - 1], this.streets[step], this.#isUTurn(step)];
    const others = network
      .roadsAt(node)
      .filter((road) => !network.areTwins(road, back) && !network.areTwins(road, ahead));
    if (others.length === 0 && from === onto) return { from, onto, angle: 0, isUTurn, branches: [] };
    const bearing = this.#bearingBefore(step);
    const branches = others.map((road) => ({
      street: network.streetOf(road),
      angle: angleBetween(bearing, network.bearingOf(road)),
      isExit: road.isExit,
    }));
    return { from, onto, angle: angleBetween(bearing, this.bearingAfter(step)), isUTurn, branches };
  }
}
