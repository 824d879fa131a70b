// A crowd with avoidance, which walks to the level's goal.
import { PathFlags, type Point } from "wayfare";
import { Crowd } from "wayfare/crowd";
import { NavMesh } from "wayfare/navmesh";
import { type Level, polygonOf } from "./level.js";
import { OUTLINE, WALLS } from "./plan.js";

export const RADIUS = 0.3;
/** With `closest`, those who are cut off come as near as they can. */
const AGENT = { speed: 6, query: { closest: true } };
const BUDGET = { ms: 4 };
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** The places of a sunflower's seeds, which leave each agent its room. */
function seatAround({ x, y }: Point, index: number): Point {
  const [distance, angle] = [1.3 * RADIUS * Math.sqrt(index), index * GOLDEN_ANGLE];
  return { x: x + distance * Math.cos(angle), y: y + distance * Math.sin(angle) };
}

export class Walkers {
  readonly #level: Level;
  /** The level's path touches the walls. Agents have bodies, so they get a mesh of their own that keeps clear. */
  readonly #mesh = NavMesh.fromPolygons({ outlines: [OUTLINE], obstacles: WALLS, radius: RADIUS });
  readonly #crowd = new Crowd(this.#mesh, { avoidance: true });
  /** The ids of this mesh's obstacles, by their `at`, which is a new object after each move. */
  readonly #obstacles = new Map<Point, number>();
  readonly #ids: number[] = [];
  readonly #arrived = new Set<number>();
  #goal?: Point;

  constructor(level: Level) {
    this.#level = level;
    this.follow();
  }

  /** Newcomers appear around the goal. */
  resize(count: number): void {
    const [crowd, ids] = [this.#crowd, this.#ids];
    for (const id of ids.splice(count)) {
      crowd.remove(id);
      this.#arrived.delete(id);
    }
    while (ids.length < count) ids.push(crowd.add(seatAround(this.#level.goal.at, ids.length), AGENT));
    this.follow();
  }

  /** Takes in the level's changes. All who have yet to arrive plan again, since a crowd does not look for short cuts. */
  follow(): void {
    const { at } = this.#level.goal;
    if (at !== this.#goal) this.#arrived.clear();
    this.#goal = at;
    this.#copyObstacles();
    const underWay = this.#ids.filter((id) => !this.#arrived.has(id));
    this.#crowd.goTo(underWay, at);
  }

  /** Returns whether there is anything new to show. */
  update(seconds: number): boolean {
    const crowd = this.#crowd;
    crowd.update(seconds, BUDGET);
    for (const id of crowd.arrived) this.#arrived.add(id);
    return crowd.arrived.length + crowd.failed.length > 0 || crowd.velocities.some((speed) => speed !== 0);
  }

  places(): Record<"walking" | "arrived" | "cutOff", Point[]> {
    const { positions, states } = this.#crowd;
    const places: ReturnType<Walkers["places"]> = { walking: [], arrived: [], cutOff: [] };
    for (const id of this.#ids) {
      const group = states[id] & PathFlags.Failed ? "cutOff" : this.#arrived.has(id) ? "arrived" : "walking";
      places[group].push({ x: positions[2 * id], y: positions[2 * id + 1] });
    }
    return places;
  }

  #copyObstacles(): void {
    const { obstacles } = this.#level;
    for (const [at, id] of this.#obstacles) {
      if (obstacles.some((obstacle) => obstacle.at === at)) continue;
      this.#mesh.removeObstacle(id);
      this.#obstacles.delete(at);
    }
    for (const obstacle of obstacles) {
      if (!this.#obstacles.has(obstacle.at))
        this.#obstacles.set(obstacle.at, this.#mesh.addObstacle(polygonOf(obstacle)));
    }
  }
}
