// A grid as plain data, with the documented rules applied in float64. It caches nothing, so a test may change its
// cells at will and ask again.
import { Grid } from "wayfare";

const STRAIGHT = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
];
const DIAGONAL = [
  { x: 1, y: 1 },
  { x: -1, y: 1 },
  { x: -1, y: -1 },
  { x: 1, y: -1 },
];
/** How many of the two cells beside a diagonal may be walls. */
const WALLS_ALLOWED = { never: 0, "one-wall": 1, always: 2 };
const LEGEND = { ".": 1, r: 0.1, "#": Infinity };

export class GridModel {
  /** `costs` holds the cost of entering each cell, row by row. */
  constructor({ width, height, costs, moves = 8, corners = "never" }) {
    Object.assign(this, { width, height, costs, moves, corners });
  }

  /** Reads rows split by "/": "." costs 1, a digit that much, "r" 0.1, and "#" is a wall. */
  static fromText(text, options) {
    const rows = text.split("/");
    const costs = [...rows.join("")].map((cell) => LEGEND[cell] ?? Number(cell));
    return new GridModel({ width: rows[0].length, height: rows.length, costs, ...options });
  }

  get nodeCount() {
    return this.width * this.height;
  }

  get algorithms() {
    const open = this.costs.filter((cost) => cost !== Infinity);
    return ["auto", "dijkstra", "astar", ...(new Set(open).size === 1 && open[0] > 0 ? ["jps"] : [])];
  }

  nodeOf(place) {
    return typeof place === "number" ? place : place.y * this.width + place.x;
  }

  keyOf() {
    return undefined;
  }

  pointOf(node) {
    return { x: node % this.width, y: Math.floor(node / this.width) };
  }

  costAt(x, y) {
    return x >= 0 && x < this.width && y >= 0 && y < this.height ? this.costs[y * this.width + x] : Infinity;
  }

  /** The legal moves, worked out from nothing: see `oracle.js`. */
  network() {
    const directions = this.moves === 4 ? STRAIGHT : [...STRAIGHT, ...DIAGONAL];
    const isWall = (x, y) => this.costAt(x, y) === Infinity;
    const stepsFrom = (node) => {
      const here = this.pointOf(node);
      const steps = [];
      for (const direction of directions) {
        const x = here.x + direction.x;
        const y = here.y + direction.y;
        const diagonal = x !== here.x && y !== here.y;
        if (isWall(x, y)) continue;
        if (diagonal && isWall(x, here.y) + isWall(here.x, y) > WALLS_ALLOWED[this.corners]) continue;
        const distance = diagonal ? Math.SQRT2 : 1;
        const cost = distance * this.costAt(x, y);
        steps.push({ to: y * this.width + x, edge: -1, forward: true, cost, distance, duration: cost });
      }
      return steps;
    };
    return { model: this, canStart: (node) => this.costs[node] !== Infinity, stepsFrom };
  }

  /** The real grid. */
  build() {
    const { width, height, costs, moves, corners } = this;
    return new Grid({ width, height, costs, moves, corners });
  }

  /** A picture for failure reports: one character a cell where `fromText` has one, else the cost in brackets. */
  toString() {
    const draw = (cost) =>
      Object.keys(LEGEND).find((cell) => LEGEND[cell] === cost) ?? (/^\d$/.test(cost) ? cost : `[${cost}]`);
    const row = (_, y) =>
      this.costs
        .slice(y * this.width, (y + 1) * this.width)
        .map(draw)
        .join("");
    return `moves ${this.moves}, corners ${this.corners}:\n${Array.from({ length: this.height }, row).join("\n")}\n`;
  }
}
