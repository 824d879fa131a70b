// Agents that cross open ground in all directions.
import { seededRandom } from "../maps/random.js";

/** y is up. */
export interface Spot {
  x: number;
  y: number;
  z: number;
}

export interface Plaza {
  side: number;
  radius: number;
  speed: number;
  trips: { from: Spot; to: Spot }[];
}

/** One side's agents on a plaza. */
export interface Walkers {
  update(seconds: number): void;
  places(): Spot[];
  dispose(): void;
}

/** Each starts in a square of its own with this side, so there is one to every 9 square metres. */
const SPACING = 3;
const MARGIN = 5;

/** Everyone's goal is the start of another. */
export function plaza(count: number): Plaza {
  const random = seededRandom(9);
  const across = Math.ceil(Math.sqrt(count));
  const along = (index: number): number => MARGIN + SPACING * (index + 0.5 * random());
  const starts = Array.from({ length: count }, (_, i) => ({
    x: along(i % across),
    y: 0,
    z: along(Math.floor(i / across)),
  }));
  const goals = starts.map((spot) => ({ spot, order: random() })).sort((a, b) => a.order - b.order);
  const trips = starts.map((from, i) => ({ from, to: goals[i].spot }));
  return { side: 2 * MARGIN + SPACING * across, radius: 0.5, speed: 2, trips };
}

/** The mean distance by which the agents have come nearer to their goals. */
export function progressOf({ trips }: Plaza, places: Spot[]): number {
  const between = (a: Spot, b: Spot): number => Math.hypot(a.x - b.x, a.z - b.z);
  return trips.reduce((sum, { from, to }, i) => sum + between(from, to) - between(places[i], to), 0) / trips.length;
}
