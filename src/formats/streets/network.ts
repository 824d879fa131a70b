// Cuts lines into stretches at the vertices that become nodes. A stretch becomes an edge, or one for each direction.
import { metresBetween } from "../../base/globe.js";
import type { Way } from "./ways.js";

/** The longitude and latitude of each vertex. */
export interface Positions {
  x: ArrayLike<number>;
  y: ArrayLike<number>;
}

/** The vertices of a way, or of one of its parts. Those of a way are listed together. */
export interface Line {
  way: Way;
  vertices: readonly number[];
}

/** The part of a line between two nodes. */
export interface Stretch extends Line {
  /** Indexes into `vertices`. */
  first: number;
  last: number;
  from: number;
  to: number;
}

export function metresAlong(
  { x, y }: Positions,
  vertices: readonly number[],
  first = 0,
  last = vertices.length - 1,
): number {
  let metres = 0;
  for (let i = first; i < last; i++)
    metres += metresBetween(x[vertices[i]], y[vertices[i]], x[vertices[i + 1]], y[vertices[i + 1]]);
  return metres;
}

/** A file may give a vertex twice in a row. */
const withoutRepeats = (vertices: readonly number[]): readonly number[] =>
  vertices.some((vertex, i) => vertex === vertices[i + 1])
    ? vertices.filter((vertex, i) => vertex !== vertices[i + 1])
    : vertices;

export class Network {
  readonly positions: Positions;
  /** -1 for a vertex that is only a bend. Nodes are in the order of their vertices. */
  readonly nodeOfVertex: Int32Array;
  readonly vertexOfNode: number[] = [];
  /** In the order of the lines. */
  readonly stretches: Stretch[] = [];

  /** Junctions and the ends of lines become nodes, and so do the vertices of lines that `isNode` picks. */
  constructor(positions: Positions, lines: readonly Line[], isNode: (vertex: number) => boolean) {
    this.positions = positions;
    const uses = (this.nodeOfVertex = new Int32Array(positions.x.length));
    const cleaned = lines.map(({ vertices }) => withoutRepeats(vertices));
    for (const vertices of cleaned) {
      for (const vertex of vertices) uses[vertex]++;
      if (vertices.length === 1) continue;
      uses[vertices[0]]++;
      uses[vertices[vertices.length - 1]]++;
    }
    for (let vertex = 0; vertex < uses.length; vertex++)
      uses[vertex] = uses[vertex] > 1 || (uses[vertex] > 0 && isNode(vertex)) ? this.vertexOfNode.push(vertex) - 1 : -1;
    cleaned.forEach((vertices, i) => this.#cut(lines[i].way, vertices));
  }

  #cut(way: Way, vertices: readonly number[]): void {
    const { nodeOfVertex } = this;
    for (let first = 0, last = 1; last < vertices.length; last++) {
      const to = nodeOfVertex[vertices[last]];
      if (to < 0) continue;
      this.stretches.push({ way, vertices, first, last, from: nodeOfVertex[vertices[first]], to });
      first = last;
    }
  }

  get nodeCount(): number {
    return this.vertexOfNode.length;
  }

  metresOf({ vertices, first, last }: Stretch): number {
    return metresAlong(this.positions, vertices, first, last);
  }

  /** How many stretches meet at each node. A loop counts twice. */
  degrees(): Int32Array {
    const degrees = new Int32Array(this.nodeCount);
    for (const { from, to } of this.stretches) {
      degrees[from]++;
      degrees[to]++;
    }
    return degrees;
  }
}
