// A grid as plain data, with the documented rules applied in float64. It caches nothing, so a test may change its
// cells at will and ask again.
import { Grid } from "wayfare";
import { distanceBetween, headingOf, isHex, stepsAround } from "./lattice.js";

/** How many of the two cells beside a diagonal may be walls. */
export const WALLS_ALLOWED = { never: 0, "one-wall": 1, always: 2 };
const LEGEND = { ".": 1, r: 0.1, "#": Infinity };

/** Infinity blocks even what costs 0, and a factor of 0 opens no wall. */
const scaled = (cost, factor = 1) => (cost === Infinity || factor === Infinity ? Infinity : cost * factor);

/** What a link costs an agent with these terrain factors; Infinity if it is closed. */
const costOfLink = ({ cost, terrain, removed }, factors) =>
  removed ? Infinity : scaled(cost, terrain === undefined ? 1 : factors?.[terrain]);

export class GridModel {
  /**
   * `costs` and `terrain` go row by row. `links` holds `{ from, to, cost, terrain?, removed? }`, and `barred` holds
   * "from>to". The edits have the names and arguments of `Grid`'s, and expect good input.
   */
  constructor({ width, height, costs, terrain, moves = 8, corners = "never", links = [], barred = new Set() }) {
    Object.assign(this, { width, height, costs, terrain, moves, corners, links, barred });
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
    return ["auto", "dijkstra", "astar", ...(isHex(this.moves) ? [] : ["jps"])];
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

  contains(x, y) {
    return x >= 0 && x < this.width && y >= 0 && y < this.height;
  }

  straightLine(from, to) {
    return distanceBetween(this.moves, this.pointOf(from), this.pointOf(to));
  }

  /** The cost of a unit of length in a cell, for an agent with these terrain factors. */
  costAt(x, y, factors) {
    const cost = this.contains(x, y) ? this.costs[y * this.width + x] : Infinity;
    return scaled(cost, factors?.[this.terrain?.[y * this.width + x] ?? 0]);
  }

  /** Whether a cell, a step or a link is cheaper under a profile than in an earlier copy of this model. */
  isCheaperThan(earlier, profile) {
    const factors = profile?.terrain;
    const isCheaper = ({ x, y }) => this.costAt(x, y, factors) < earlier.costAt(x, y, factors);
    return (
      this.costs.some((_, cell) => isCheaper(this.pointOf(cell))) ||
      [...earlier.barred].some((step) => !this.barred.has(step)) ||
      this.links.slice(earlier.links.length).some((link) => costOfLink(link, factors) < Infinity)
    );
  }

  clone() {
    return new GridModel(structuredClone({ ...this }));
  }

  setCost(x, y, cost) {
    this.costs[y * this.width + x] = cost;
  }

  setCosts({ x, y, width, height }, costs) {
    for (let i = 0; i < width * height; i++)
      this.setCost(x + (i % width), y + Math.floor(i / width), costs[i] ?? costs);
  }

  setTerrain(x, y, id) {
    (this.terrain ??= this.costs.map(() => 0))[y * this.width + x] = id;
  }

  addLink(from, to, cost, { terrain } = {}) {
    return this.links.push({ from: this.nodeOf(from), to: this.nodeOf(to), cost, terrain }) - 1;
  }

  removeLink(link) {
    this.links[link].removed = true;
  }

  allowStep(from, to, allowed) {
    this.barred[allowed ? "delete" : "add"](`${this.nodeOf(from)}>${this.nodeOf(to)}`);
  }

  /** The legal moves under a query, worked out from nothing: see `oracle.js`. */
  network({ profile, avoid = [], unitSize = 1, turnCost = 0, heading, footprint, allowBlockedStart } = {}) {
    const { width, moves, barred } = this;
    const avoided = new Set(Array.from(avoid, (place) => this.nodeOf(place)));
    const barredTails = new Set(Array.from(barred, (step) => parseInt(step)));
    const rateAt = (x, y) => this.costAt(x, y, profile?.terrain);
    const someCovered = (x, y, test) => {
      for (let v = y; v < y + unitSize; v++) for (let u = x; u < x + unitSize; u++) if (test(u, v)) return true;
      return false;
    };
    const isWall = (x, y) => rateAt(x, y) === Infinity;
    const isShunned = (x, y) => isWall(x, y) || avoided.has(y * width + x);
    const hasBarredStep = (x, y) => x < width && barredTails.has(y * width + x);
    const fits = (x, y) => !someCovered(x, y, isShunned);
    const isBlocked = (node) => someCovered(node % width, Math.floor(node / width), isWall);
    const canStart = (node) => Boolean(allowBlockedStart) || !isBlocked(node);
    const canEnter = (node) => fits(node % width, Math.floor(node / width));
    const stepsFrom = (node) => {
      const blocked = isBlocked(node);
      if (blocked && !allowBlockedStart) return [];
      const here = this.pointOf(node);
      const mayBeBarred = barred.size > 0 && someCovered(here.x, here.y, hasBarredStep);
      const steps = [];
      const add = (to, cost, distance, heading) =>
        steps.push({ to, edge: -1, forward: true, cost, distance, duration: cost, heading });
      for (const step of stepsAround(moves, here)) {
        const x = here.x + step.x;
        const y = here.y + step.y;
        const diagonal = moves === 8 && step.x !== 0 && step.y !== 0;
        const isBarred = (u, v) =>
          hasBarredStep(u, v) && barred.has(`${v * width + u}>${(v + step.y) * width + u + step.x}`);
        if (!fits(x, y) || (mayBeBarred && someCovered(here.x, here.y, isBarred))) continue;
        if (diagonal && !fits(x, here.y) + !fits(here.x, y) > WALLS_ALLOWED[this.corners]) continue;
        const distance = diagonal ? Math.SQRT2 : 1;
        add(y * width + x, distance * rateAt(x, y), distance, step.heading);
      }
      for (const link of this.links) {
        if (blocked || link.from !== node) continue;
        const cost = costOfLink(link, profile?.terrain);
        if (cost < Infinity && canEnter(link.to)) add(link.to, cost, this.straightLine(node, link.to));
      }
      return steps;
    };
    const headingAt = (node) => heading && headingOf(moves, this.pointOf(node), heading);

    const span = footprint ? unitSize : 1;
    const nearestCovered = (node, target) => {
      const [corner, goal] = [this.pointOf(node), this.pointOf(target)];
      const clamped = (axis) => Math.min(Math.max(goal[axis], corner[axis]), corner[axis] + span - 1);
      return this.nodeOf({ x: clamped("x"), y: clamped("y") });
    };
    const positionsAt = (target) => {
      const { x, y } = this.pointOf(target);
      return Array.from({ length: span ** 2 }, (_, i) => ({ x: x - (i % span), y: y - Math.floor(i / span) }))
        .filter((corner) => this.contains(corner.x, corner.y))
        .map((corner) => this.nodeOf(corner));
    };
    return {
      model: this,
      canStart,
      canEnter,
      stepsFrom,
      turnCost,
      headingAt,
      nearestCovered,
      positionsAt,
      fits,
      rateAt,
    };
  }

  /** The real grid. */
  build() {
    const { width, height, costs, terrain, moves, corners } = this;
    const grid = new Grid({ width, height, costs, terrain, moves, corners });
    for (const step of this.barred) grid.allowStep(...step.split(">").map(Number), false);
    for (const { from, to, cost, terrain, removed } of this.links) {
      const link = grid.addLink(from, to, cost, { terrain });
      if (removed) grid.removeLink(link);
    }
    return grid;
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
    const rows = Array.from({ length: this.height }, row).join("\n");
    const { moves, corners, terrain, links, barred } = this;
    return `${JSON.stringify({ moves, corners, terrain: terrain?.join(), links, barred: [...barred] })}\n${rows}\n`;
  }
}
