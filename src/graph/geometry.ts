// Between the points that users give and the kernel's positions in space.
import {
  distanceBetween,
  type GraphStruct,
  positionAlong,
  PositionStruct,
  projectOntoEdge,
  toPosition,
} from "../kernel/generated/bindings.js";
import type { Point, Snap } from "../search/types.js";
import type { NodeTable } from "./node-table.js";
import type { GraphStore } from "./store.js";

export class EdgeGeometry {
  readonly #graph: GraphStruct;
  readonly #nodes: NodeTable;
  readonly #found: PositionStruct;

  constructor({ graph, nodes }: GraphStore) {
    this.#graph = graph;
    this.#nodes = nodes;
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

  /** The point of an edge that is nearest to a position. At a node it is the node's own, at exactly 0 or 1. */
  project(edge: number, target: PositionStruct): Snap {
    const graph = this.#graph;
    const fraction = projectOntoEdge(graph, edge, target, this.#found);
    const point = this.nodePointAt(edge, fraction) ?? this.#foundPoint();
    return { edge, fraction, point, distance: distanceBetween(graph, target, this.#found) };
  }

  /** `undefined` inside the edge. */
  nodePointAt(edge: number, fraction: number): Point | undefined {
    if (fraction !== 0 && fraction !== 1) return undefined;
    return this.#nodes.pointOf((fraction === 0 ? this.#graph.from : this.#graph.to).view[edge]);
  }

  pointAlong(edge: number, fraction: number): Point {
    positionAlong(this.#graph, edge, fraction, this.#found);
    return this.#foundPoint();
  }
}
