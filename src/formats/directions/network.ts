// The roads around a leg, as a person sees them. A two-way street is one road, however many edges stand for it.
import type { Point } from "../../index.js";
import type { Arm, ItineraryLeg, Stretch } from "../../records/itinerary.js";
import { angleBetween } from "./angles.js";
import { Ruler } from "./ruler.js";
import { type Street, streetOf } from "./street.js";

/** A road's bearing is taken this many metres along it, or at the next junction if that is nearer. */
const SIGHT = 20;
/** Fewer metres than this have no bearing of their own. */
export const TINY = 1;
/** Bounds on the work at one node: the edges that a bearing follows, and the arms that are searched for twins. */
const [MAX_HOPS, MAX_ARMS] = [64, 64];
/** Arms whose bearings differ by less than this all along lie on one another. */
const SAME_BEARING = 0.1;

/** A line, and the node at its end. */
export type Hop = Pick<Arm, "points" | "to">;

export class Network {
  readonly ruler: Ruler;
  readonly #leg: ItineraryLeg;
  readonly #roads = new Map<number, Arm[]>();
  readonly #streets = new Map<Stretch["properties"], Street>();

  constructor(leg: ItineraryLeg) {
    this.#leg = leg;
    this.ruler = new Ruler(leg);
  }

  streetOf({ properties }: Stretch): Street {
    if (!this.#streets.has(properties)) this.#streets.set(properties, streetOf(properties));
    return this.#streets.get(properties)!;
  }

  /** Whether two arms of a node are one road. One of them may have been split, and so be shorter. */
  areTwins(a: Hop, b: Hop): boolean {
    if (a.to === b.to && a.points.length === 2 && b.points.length === 2) return true;
    const { ruler } = this;
    const length = Math.min(ruler.lengthOf(a.points), ruler.lengthOf(b.points));
    if (length === 0) return a.to === b.to;
    const differenceAt = (distance: number): number =>
      angleBetween(ruler.bearingOf(a.points, distance), ruler.bearingOf(b.points, distance));
    return [length, length / 2].every((distance) => Math.abs(differenceAt(distance)) < SAME_BEARING);
  }

  /** One arm for each road at a node. It is an exit if any of its twins is. */
  roadsAt(node: number): Arm[] {
    let roads = this.#roads.get(node);
    if (roads) return roads;
    this.#roads.set(node, (roads = []));
    const arms = this.#leg.armsAt(node).sort((a, b) => Number(b.isExit) - Number(a.isExit));
    for (const arm of arms) {
      if (arms.length > MAX_ARMS || !roads.some((road) => this.areTwins(road, arm))) roads.push(arm);
    }
    return roads;
  }

  /** The bearing of some hops in a row. `next` gives the one after each, if there is one. */
  bearingAlong(first: Hop, next: (hop: Hop, count: number) => Hop | undefined): number {
    let line: Point[] = first.points;
    for (let hop: Hop | undefined = first, count = 1; count < MAX_HOPS; count++) {
      const length = this.ruler.lengthOf(line);
      if (length >= SIGHT || !(hop = length < TINY || !this.#isJunction(hop.to) ? next(hop, count) : undefined)) break;
      line = line.concat(hop.points);
    }
    return this.ruler.bearingOf(line, SIGHT);
  }

  /** The bearing of a road that the leg does not take. */
  bearingOf(road: Arm): number {
    return this.bearingAlong(road, ({ points, to }) => {
      const roads = this.roadsAt(to);
      const back = { points: [...points].reverse(), to: -1 };
      return roads.length === 2 ? roads.find((onward) => !this.areTwins(onward, back)) : undefined;
    });
  }

  #isJunction(node: number): boolean {
    return node < 0 || this.roadsAt(node).length !== 2;
  }
}
