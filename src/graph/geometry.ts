// Between the points that users give and the kernel's positions in space.
import {
  type GraphStruct,
  positionAlong,
  PositionStruct,
  projectOntoEdge,
  toPosition,
} from "../kernel/generated/bindings.js";
import type { Point } from "../search/types.js";

export class EdgeGeometry {
  readonly #graph: GraphStruct;
  readonly #found: PositionStruct;

  constructor(graph: GraphStruct) {
    this.#graph = graph;
    this.#found = new PositionStruct(graph.arena);
  }

  writePosition(into: PositionStruct, { x, y }: Point): void {
    into.x = x;
    into.y = y;
    toPosition(this.#graph, into);
  }

  #foundPoint(): Point {
    const { x, y, z } = this.#found;
    if (!this.#graph.geographic) return { x, y };
    return { x: (Math.atan2(y, x) * 180) / Math.PI, y: (Math.atan2(z, Math.hypot(x, y)) * 180) / Math.PI };
  }

  /** The point of an edge that is nearest to a position. Its fraction is exactly 0 or 1 at a node. */
  project(edge: number, target: PositionStruct): { fraction: number; point: Point } {
    return { fraction: projectOntoEdge(this.#graph, edge, target, this.#found), point: this.#foundPoint() };
  }

  pointAlong(edge: number, fraction: number): Point {
    positionAlong(this.#graph, edge, fraction, this.#found);
    return this.#foundPoint();
  }
}
