// A navigation mesh, and what stands on it. All calls that change this mesh are here.
import type { Point } from "wayfare";
import { NavMesh } from "wayfare/navmesh";
import { FIRST_OBSTACLES, FROM, GOAL, OUTLINE, SHAPES, SIZE, TO, WALLS } from "./plan.js";

export interface Pin {
  at: Point;
}

export interface Obstacle {
  at: Point;
  /** Relative to `at`. */
  shape: readonly Point[];
  /** What `addObstacle` returned. It changes with every move. */
  id: number;
}

/** What the visitor can drag. */
export type Piece = Pin | Obstacle;

export const isObstacle = (piece: Piece | undefined): piece is Obstacle => piece !== undefined && "shape" in piece;

export function polygonOf({ at, shape }: Omit<Obstacle, "id">): Point[] {
  return shape.map(({ x, y }) => ({ x: at.x + x, y: at.y + y }));
}

const clamp = (value: number, most: number): number => Math.max(0, Math.min(most, value));

export class Level {
  readonly mesh = NavMesh.fromPolygons({ outlines: [OUTLINE], obstacles: WALLS });
  readonly from: Pin = { at: FROM };
  readonly to: Pin = { at: TO };
  /** Where the crowd goes. */
  readonly goal: Pin = { at: GOAL };
  /** The last is on top. They may overlap each other and the walls. */
  readonly obstacles: Obstacle[] = [];
  #added = 0;

  constructor() {
    for (const at of FIRST_OBSTACLES) this.add(at);
  }

  /** The shapes take turns. */
  add(at: Point): Obstacle {
    const shape = SHAPES[this.#added++ % SHAPES.length];
    const obstacle = { at, shape, id: this.mesh.addObstacle(polygonOf({ at, shape })) };
    this.obstacles.push(obstacle);
    return obstacle;
  }

  remove(obstacle: Obstacle): void {
    this.mesh.removeObstacle(obstacle.id);
    this.obstacles.splice(this.obstacles.indexOf(obstacle), 1);
  }

  /** An obstacle moves by being removed and added again. */
  move(piece: Piece, { x, y }: Point): void {
    piece.at = { x: clamp(x, SIZE.width), y: clamp(y, SIZE.height) };
    if (!isObstacle(piece)) return;
    this.mesh.removeObstacle(piece.id);
    piece.id = this.mesh.addObstacle(polygonOf(piece));
  }
}
