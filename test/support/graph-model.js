// A graph as plain data, with the documented rules applied in float64. It caches nothing, so a test may change its
// nodes and edges at will and ask again.
import { Graph } from "wayfare";

const EARTH_RADIUS = 6_371_008.8;
const EDGE_FIELDS = ["from", "to", "cost", "length", "speed", "modes"];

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
  /**
   * `nodes` holds `{ key?, x?, y? }`, and `edges` holds `{ from, to, cost?, length?, speed?, modes?, columns?, closed?,
   * removed? }`, whose ends are ids. The edits have the names and arguments of `Graph`'s, and expect good input.
   */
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

  get columnNames() {
    return [...new Set(this.edges.flatMap(({ columns = {} }) => Object.keys(columns)))];
  }

  clone() {
    return new GraphModel(structuredClone({ ...this }));
  }

  setEdge(edge, change) {
    const old = this.edges[edge];
    this.edges[edge] = { ...old, ...change, columns: { ...old.columns, ...change.columns } };
  }

  setColumn(name, values) {
    const changeTo = (value) => (EDGE_FIELDS.includes(name) ? { [name]: value } : { columns: { [name]: value } });
    values.forEach((value, edge) => this.setEdge(edge, changeTo(value)));
  }

  addNode(node) {
    return this.nodes.push({ ...node }) - 1;
  }

  addEdge(edge) {
    return this.edges.push({ ...edge, from: this.nodeOf(edge.from), to: this.nodeOf(edge.to) }) - 1;
  }

  removeEdge(edge) {
    this.setEdge(edge, { removed: true });
  }

  /** An edge's fields with the defaults filled in, for a traveller no faster than `maxSpeed`. */
  fieldsOf(edge, maxSpeed = Infinity) {
    const { from, to, cost, modes = 2 ** 32 - 1, columns = {}, closed, removed, ...given } = this.edges[edge];
    const length = given.length ?? this.straightLine(from, to) ?? cost ?? 1;
    const speed = Math.min(given.speed ?? 1, maxSpeed);
    const duration = speed === 0 ? Infinity : length / speed;
    const isClosed = Boolean(closed || removed);
    return { from, to, cost: cost ?? duration, length, speed, duration, modes, columns, closed: isClosed };
  }

  /** What it takes to travel an edge under a profile. An edge that cannot be used costs Infinity. */
  figuresOf(edge, { weights = { cost: 1 }, maxSpeed, modes } = {}) {
    const fields = this.fieldsOf(edge, maxSpeed);
    const { cost, length, duration } = fields;
    const values = { ...fields.columns, cost, length, duration };
    const sum = Object.entries(weights).reduce((total, [name, weight]) => total + weight * (values[name] ?? 0), 0);
    const barred = fields.closed || cost + duration === Infinity || (modes !== undefined && !(modes & fields.modes));
    return { cost: barred ? Infinity : sum, distance: length, duration };
  }

  /** The legal moves under a query, worked out from nothing: see `oracle.js`. */
  network({ profile, avoid = [], avoidEdges = [] } = {}) {
    const avoided = new Set(avoid.map((place) => this.nodeOf(place)));
    const stepsOfNode = this.nodes.map(() => []);
    this.edges.forEach(({ from, to }, edge) => {
      const figures = this.figuresOf(edge, profile);
      if (figures.cost === Infinity || avoidEdges.includes(edge)) return;
      if (!avoided.has(to)) stepsOfNode[from].push({ to, edge, forward: true, ...figures });
      if (!this.directed && !avoided.has(from)) stepsOfNode[to].push({ to: from, edge, forward: false, ...figures });
    });
    const stepsFrom = (node) => stepsOfNode[node];
    return {
      model: this,
      canStart: () => true,
      canEnter: (node) => !avoided.has(node),
      stepsFrom,
      turnCost: 0,
      headingAt: () => undefined,
      nearestCovered: (node) => node,
      positionsAt: (target) => [target],
    };
  }

  /** The real graph. If it has keys and its edges differ in which fields they give, it is made by `fromEdges`. */
  build() {
    const { nodes, edges, nodeCount, directed, geographic } = this;
    const fields = Object.fromEntries(EDGE_FIELDS.map((field) => [field, columnOf(edges, field)]));
    const [x, y, keys] = ["x", "y", "key"].map((field) => columnOf(nodes, field));
    let graph;
    if (keys && Object.values(fields).some((column) => column?.includes(undefined))) {
      const keyed = edges.map(({ from, to, cost, length, speed, modes, columns }) => {
        return { from: keys[from], to: keys[to], cost, length, speed, modes, columns };
      });
      graph = Graph.fromEdges(keyed, { nodes, directed, geographic });
    } else {
      const { from = [], to = [] } = fields;
      const columns = Object.fromEntries(this.columnNames.map((name) => [name, edges.map((e) => e.columns?.[name])]));
      graph = new Graph({ ...fields, columns, nodeCount, from, to, x, y, keys, directed, geographic });
    }
    edges.forEach(({ closed, removed }, edge) => {
      if (removed) graph.removeEdge(edge);
      else if (closed) graph.setEdge(edge, { closed });
    });
    return graph;
  }
}
