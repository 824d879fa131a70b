// Shortest paths among polygons, by a plain visibility graph. Its nodes stand a little way off the corners, in general
// position, so it needs no rules for touching walls or collinear points. Its lengths are too long by about that much.

const OFF = 1e-6;
/** By how much a length may differ from the true one. */
export const SLACK = 1e-4;

const cross = (ax, ay, bx, by) => ax * by - ay * bx;
export const distanceOf = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const edgesOf = (polygon) => polygon.map((a, i) => [a, polygon[(i + 1) % polygon.length]]);
const between = (a, b, share) => ({ x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) });

function isInside(polygon, { x, y }) {
  let crossings = 0;
  for (let i = polygon.length - 1, j = 0; j < polygon.length; i = j++) {
    const [a, b] = [polygon[i], polygon[j]];
    if (a.y > y !== b.y > y && x < a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x)) crossings++;
  }
  return crossings % 2 === 1;
}

/** The share of the way from a to b at which it meets the edge from c to d; `undefined` if it does not. */
function meeting(a, b, [c, d]) {
  const area = cross(b.x - a.x, b.y - a.y, d.x - c.x, d.y - c.y);
  const own = cross(c.x - a.x, c.y - a.y, d.x - c.x, d.y - c.y) / area;
  const other = cross(c.x - a.x, c.y - a.y, b.x - a.x, b.y - a.y) / area;
  return own >= 0 && own <= 1 && other >= 0 && other <= 1 ? own : undefined;
}

export function distanceToEdge(point, [a, b]) {
  const share = ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) / distanceOf(a, b) ** 2;
  return distanceOf(point, between(a, b, Math.min(Math.max(share, 0), 1) || 0));
}

export class Ground {
  #corners;

  /** A link is { from, to, cost }. */
  constructor(outlines, obstacles, links = []) {
    Object.assign(this, { outlines, obstacles, links });
    this.edges = [...outlines, ...obstacles].flatMap(edgesOf);
  }

  isFree(point) {
    return this.outlines.some((each) => isInside(each, point)) && !this.obstacles.some((each) => isInside(each, point));
  }

  /** A point just off another in each wedge that the edges there leave, in order of angle. */
  #around(point) {
    const ends = this.edges.filter((edge) => distanceToEdge(point, edge) < 1e-10).flat();
    const angles = ends
      .filter((end) => distanceOf(end, point) > 1e-10)
      .map(({ x, y }) => Math.atan2(y - point.y, x - point.x));
    const sorted = (angles.length > 0 ? angles : [1]).sort((a, b) => a - b);
    return sorted.flatMap((angle, i) => {
      const span = (sorted[i + 1] ?? sorted[0] + 2 * Math.PI) - angle;
      const [toward, off] = [
        angle + (0.4987 - i / 997) * span,
        OFF * (1.3 + Math.sin(17 * point.x + 31 * point.y + i) / 4),
      ];
      return span < 1e-9 ? [] : { x: point.x + off * Math.cos(toward), y: point.y + off * Math.sin(toward), span };
    });
  }

  /** The free points just off one. There are none if it is off the ground. */
  beside(point) {
    return this.#around(point).filter((each) => this.isFree(each));
  }

  /** Whether walls touch at a point, with ground on several sides. */
  isPinch(point) {
    const free = this.#around(point).map((each) => this.isFree(each));
    return free.filter((isFree, i) => isFree && !free.at(i - 1)).length > 1;
  }

  /** The share of a line that is clear. */
  clearShare(a, b) {
    const shares = [0, 1];
    for (const edge of this.edges) shares.push(meeting(a, b, edge) ?? 0);
    shares.sort((first, second) => first - second);
    return (
      shares.find(
        (share, i) => shares[i + 1] - share > 1e-13 && !this.isFree(between(a, b, (share + shares[i + 1]) / 2)),
      ) ?? 1
    );
  }

  get corners() {
    if (this.#corners) return this.#corners;
    const crossings = this.edges.flatMap(([a, b], i) =>
      this.edges
        .slice(0, i)
        .flatMap((edge) => (meeting(a, b, edge) === undefined ? [] : between(a, b, meeting(a, b, edge)))),
    );
    const points = [...this.edges.flat(), ...crossings];
    const distinct = points.filter((point, i) => points.findIndex((other) => distanceOf(point, other) < 1e-10) === i);
    const isCorner = (free) => free.reduce((sum, { span }) => sum + span, 0) > Math.PI + 1e-9;
    return (this.#corners = distinct
      .map((point) => this.beside(point))
      .filter(isCorner)
      .flat());
  }

  /** The least cost to any of some targets. */
  costOf(from, targets) {
    const open = this.links.filter((link) => this.beside(link.from).length > 0 && this.beside(link.to).length > 0);
    const nodes = [
      ...this.beside(from).map((point) => ({ ...point, cost: 0 })),
      ...targets.flatMap((to) => this.beside(to).map((point) => ({ ...point, isGoal: true }))),
      ...open.flatMap((link) => this.beside(link.from).map((point) => ({ ...point, enters: link }))),
      ...open.flatMap((link) => this.beside(link.to).map((point) => ({ ...point, leaves: link }))),
      ...this.corners,
    ].map((node) => ({ cost: Infinity, ...node }));
    while (nodes.length > 0) {
      const [node] = nodes.splice(nodes.indexOf(nodes.reduce((a, b) => (b.cost < a.cost ? b : a))), 1);
      if (node.isGoal || node.cost === Infinity) return node.cost;
      for (const next of nodes) {
        if (node.enters && node.enters === next.leaves) next.cost = Math.min(next.cost, node.cost + node.enters.cost);
        const cost = node.cost + distanceOf(node, next);
        if (cost < next.cost && this.clearShare(node, next) === 1) next.cost = cost;
      }
    }
    return Infinity;
  }
}
