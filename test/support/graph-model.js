// A graph as plain data, with the documented rules applied in float64. It caches nothing, so a test may change its
// nodes and edges at will and ask again.
import { Graph } from "wayfare";

const EARTH_RADIUS = 6_371_008.8;
const EDGE_FIELDS = ["from", "to", "cost", "length", "speed"];

/** Metres between two points of longitude and latitude, by the haversine formula. */
function greatCircle(a, b) {
  const radians = Math.PI / 180;
  const haversine = (degrees) => Math.sin((degrees * radians) / 2) ** 2;
  const h = haversine(b.y - a.y) + Math.cos(a.y * radians) * Math.cos(b.y * radians) * haversine(b.x - a.x);
  return 2 * EARTH_RADIUS * Math.asin(Math.min(1, Math.sqrt(h)));
}

/** One field of every item as a list, or undefined if no item has it. */
function columnOf(items, field) {
  return items.some((item) => item[field] !== undefined) ? items.map((item) => item[field]) : undefined;
}

export class GraphModel {
  /** `nodes` holds `{ key?, x?, y? }` and `edges` holds `{ from, to, cost?, length?, speed? }`, whose ends are ids. */
  constructor({ nodes, edges, directed = true, geographic = false }) {
    Object.assign(this, { nodes, edges, directed, geographic });
  }

  /** Reads "a>b 2, b>c 1" (directed) or "a-b 2, b-c 1" (undirected). Nodes are numbered as they first appear. */
  static fromText(text) {
    const keys = [];
    const nodeOf = (key) => (keys.includes(key) ? keys.indexOf(key) : keys.push(key) - 1);
    const edges = text.split(", ").map((edge) => {
      const [, from, to, cost] = /^(\w+)[>-](\w+) (\S+)$/.exec(edge);
      return { from: nodeOf(from), to: nodeOf(to), cost: Number(cost) };
    });
    return new GraphModel({ nodes: keys.map((key) => ({ key })), edges, directed: text.includes(">") });
  }

  get nodeCount() {
    return this.nodes.length;
  }

  get algorithms() {
    return ["auto", "dijkstra", "astar", "bidirectional"];
  }

  nodeOf(place) {
    return typeof place === "string" ? this.nodes.findIndex(({ key }) => key === place) : place;
  }

  keyOf(node) {
    return this.nodes[node].key;
  }

  pointOf(node) {
    const { x, y } = this.nodes[node];
    return x === undefined ? undefined : { x, y };
  }

  straightLine(from, to) {
    const [a, b] = [this.pointOf(from), this.pointOf(to)];
    return a && (this.geographic ? greatCircle(a, b) : Math.hypot(b.x - a.x, b.y - a.y));
  }

  /** What it takes to travel an edge, with the defaults filled in. A closed edge costs Infinity. */
  figuresOf(edge) {
    const { from, to, cost, length, speed = 1 } = this.edges[edge];
    const distance = length ?? this.straightLine(from, to) ?? cost ?? 1;
    const duration = distance / speed;
    return { cost: speed === 0 ? Infinity : (cost ?? duration), distance, duration };
  }

  /** The legal moves, worked out from nothing: see `oracle.js`. */
  network() {
    const stepsOfNode = this.nodes.map(() => []);
    this.edges.forEach(({ from, to }, edge) => {
      const { cost, distance, duration } = this.figuresOf(edge);
      if (cost === Infinity) return;
      stepsOfNode[from].push({ to, edge, forward: true, cost, distance, duration });
      if (!this.directed) stepsOfNode[to].push({ to: from, edge, forward: false, cost, distance, duration });
    });
    return { model: this, canStart: () => true, stepsFrom: (node) => stepsOfNode[node] };
  }

  /** The real graph. Edges that differ in which fields they give need `fromEdges`, and so need keys. */
  build() {
    const { nodes, edges, nodeCount, directed, geographic } = this;
    const columns = Object.fromEntries(EDGE_FIELDS.map((field) => [field, columnOf(edges, field)]));
    if (Object.values(columns).some((column) => column?.includes(undefined))) {
      const keyed = edges.map((edge) => ({ ...edge, from: this.keyOf(edge.from), to: this.keyOf(edge.to) }));
      return Graph.fromEdges(keyed, { nodes, directed, geographic });
    }
    const [x, y, keys] = ["x", "y", "key"].map((field) => columnOf(nodes, field));
    const { from = [], to = [] } = columns;
    return new Graph({ ...columns, nodeCount, from, to, x, y, keys, directed, geographic });
  }
}
