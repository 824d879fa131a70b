import { Keys } from "../records/keys.js";
import { fractionsOf, type Geometry, isForward, type Route } from "../search/route.js";
import type { Point } from "../search/types.js";
import { type Bend, bendsBetween, EdgeShapes } from "./shapes.js";
import { Splits } from "./splits.js";

/** The keys and coordinates of a graph's nodes, and the shapes between them. Nodes are only ever added. */
export class NodeTable implements Geometry {
  keys = new Keys();
  readonly shapes = new EdgeShapes();
  readonly splits = new Splits();
  /** x and y of each node, with room to spare; missing if the graph has no coordinates. */
  coordinates: Float64Array | undefined;
  itineraries: Geometry["itineraries"];

  /** Sets the coordinates of a node that comes after all others. */
  place(node: number, { x, y }: Point): void {
    let { coordinates } = this;
    if (!coordinates || coordinates.length < 2 * node + 2) {
      coordinates = new Float64Array(4 * node + 2);
      coordinates.set(this.coordinates ?? []);
    }
    coordinates[2 * node] = x;
    coordinates[2 * node + 1] = y;
    this.coordinates = coordinates;
  }

  pointOf(node: number): Point | undefined {
    return this.coordinates && { x: this.coordinates[2 * node], y: this.coordinates[2 * node + 1] };
  }

  /** Among nodes that have keys, one that has none goes by its id. */
  keysOf(nodes: Int32Array): string[] {
    const keys = Array.from(nodes, (node) => this.keys.keyOf(node));
    return keys.some((key) => key !== undefined) ? keys.map((key, i) => key ?? String(nodes[i])) : [];
  }

  /** The ends of a route's steps. There must be coordinates. */
  cornersOf({ nodes, start, end }: Pick<Route, "nodes" | "start" | "end">): Point[] {
    const points = start ? [{ ...start.point }] : [];
    for (let i = 0; i < nodes.length; i++) points.push(this.pointOf(nodes[i])!);
    if (end) points.push({ ...end.point });
    return points;
  }

  pointsOf(route: Route): Point[] {
    if (!this.coordinates) return [];
    const points = this.cornersOf(route);
    return this.#mayBend(route) && points.length > 1 ? this.#withBends(route, points) : points;
  }

  #mayBend({ epoch }: Route): boolean {
    return this.shapes.pointCount > 0 || epoch < this.splits.epoch;
  }

  /** The shape that an edge had at some epoch, put together from the parts into which it has been split since. */
  bendsThen(edge: number, epoch: number): Bend[] {
    if (!this.splits.firstSince(edge, epoch)) return this.shapes.bendsOf(edge);
    const bends: Bend[] = [];
    const parts = [{ edge, epoch, from: 0, to: 1, bendAtStart: -1 }];
    for (let part; (part = parts.pop());) {
      const { from, to, bendAtStart } = part;
      const split = this.splits.firstSince(part.edge, part.epoch);
      if (split) {
        const [middle, epoch] = [from + split.fraction * (to - from), split.rest + 1];
        parts.push({ edge: split.rest, epoch, from: middle, to, bendAtStart: split.isAtBend ? split.node : -1 });
        parts.push({ ...part, epoch, to: middle });
        continue;
      }
      if (bendAtStart >= 0) bends.push({ point: this.pointOf(bendAtStart)!, fraction: from });
      for (const { point, fraction } of this.shapes.bendsOf(part.edge))
        bends.push({ point, fraction: from + fraction * (to - from) });
    }
    return bends;
  }

  #withBends(route: Route, corners: readonly Point[]): Point[] {
    // A route that a queue holds unpacks its arrays at each read.
    const { edges, stepCosts, start, end, epoch } = route;
    const steps = { edges, stepCosts, start, end };
    const points = [corners[0]];
    for (let step = 0; step < edges.length; step++) {
      const edge = edges[step];
      const isWhole = step > 0 && step < edges.length - 1 && !this.splits.firstSince(edge, epoch);
      if (isWhole) this.shapes.pointsOf(edge, !isForward(stepCosts!, step), points);
      else
        for (const { point } of bendsBetween(this.bendsThen(edge, epoch), ...fractionsOf(steps, step)))
          points.push(point);
      points.push(corners[step + 1]);
    }
    return points;
  }
}
