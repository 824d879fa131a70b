import { checkWhole } from "../base/checks.js";
import { invalid } from "../base/errors.js";
import { unframe } from "../records/envelope.js";
import { edgeOf } from "../search/directed-edge.js";
import { PathMap } from "../search/path-map.js";
import { checkOptions } from "../search/query.js";
import type { Ends, Path, Place, Point, Profile, Query, Snap } from "../search/types.js";
import { addEdge, addNode, splitEdge } from "./additions.js";
import { buildGraph } from "./build.js";
import { GraphCore } from "./core.js";
import * as edits from "./edits.js";
import { fieldsOfEdges } from "./from-edges.js";
import { readGraph } from "./saved/read.js";
import { findAlternatives } from "./routes/alternatives.js";
import { findShortestPaths } from "./routes/shortest.js";
import type { AlternativesQuery, RoutesQuery } from "./routes/types.js";
import { getTurn, setTurn, setTurnSequence } from "./turns/edits.js";
import type {
  Edge,
  EdgeChange,
  EdgeInput,
  FromEdgesOptions,
  GraphFields,
  NodeInput,
  SplitEdge,
  TurnOptions,
} from "./types.js";

/** Nodes and the edges between them. An edge's id is its place in the input, and ids never shift. */
export class Graph extends PathMap {
  readonly #core: GraphCore;

  /** Takes one array or typed array a field, and copies them. */
  constructor(fields: GraphFields) {
    const core = fields instanceof GraphCore ? fields : buildGraph(fields);
    super(core);
    this.#core = core;
  }

  /** Takes one object an edge. The ends are all keys or all node ids; keys are numbered as they appear. */
  static fromEdges(edges: readonly EdgeInput[], options: FromEdgesOptions = {}): Graph {
    return new Graph(fieldsOfEdges(edges, options));
  }

  /** Loads what `toBytes` saved. Bytes that are cut short, altered or of a later version are refused as `"corrupt"`. */
  static fromBytes(bytes: Uint8Array | ArrayBuffer): Graph {
    return new Graph(readGraph(unframe("graph", bytes)) as never);
  }

  /** Edge ids run from 0 to one less than this, removed edges included. */
  get edgeCount(): number {
    return this.#core.store.edgeCount;
  }

  /** Whether each edge serves one way only. */
  get directed(): boolean {
    return this.#core.checkLive().store.graph.directed;
  }

  /** Whether x is longitude and y is latitude. */
  get geographic(): boolean {
    return this.#core.checkLive().store.graph.geographic;
  }

  /** The node that has this key; `undefined` if none has. */
  nodeOf(key: string): number | undefined {
    if (typeof key !== "string") throw invalid("key", "a string", key);
    return this.#core.checkLive().store.nodes.keys.nodeOf(key);
  }

  /** A node's key; `undefined` if it has none. */
  keyOf(node: number): string | undefined {
    return this.#core.checkLive().store.nodes.keys.keyOf(checkWhole(node, 0, this.nodeCount - 1, "node"));
  }

  #edgesAt(place: Place, incoming: boolean): number[] {
    const { store, places } = this.#core.checkLive();
    const edges = store.directedEdgesOf(places.nodeAt(places.locate(place, "place")), incoming).map(edgeOf);
    // An undirected loop is listed twice in a row.
    return edges.filter((edge, i) => edge !== edges[i - 1] && !store.columns.isRemoved(edge));
  }

  /** The edges that leave a node, in order of id. Closed ones are listed, removed ones are not. */
  edgesOf(place: Place): number[] {
    return this.#edgesAt(place, false);
  }

  /** The same for the edges that enter a node. On an undirected graph, those are the ones that leave it. */
  incomingEdgesOf(place: Place): number[] {
    return this.#edgesAt(place, true);
  }

  /** Where a point snaps to under a query; `undefined` if no edge will do. Of equally near edges, the first. */
  snap(point: Point, query?: Query): Snap | undefined {
    const { places, snapper } = this.#core.checkLive();
    return snapper.snap(places.checkPoint(point, "point"), checkOptions(places, query)).at(0);
  }

  /**
   * A label for each node, equal where paths lead both ways between two nodes under a profile. Labels are in order of
   * size, so 0 is the largest component.
   */
  strongComponents(profile?: Profile): Int32Array {
    const { places, snapper } = this.#core.checkLive();
    return snapper.strong.of(checkOptions(places, { profile }).profile, false).refresh().labels();
  }

  /** Up to `count` paths without loops, from the cheapest on; `count` is at most 1,000. Empty if there is no path. */
  findShortestPaths(from: Ends, to: Ends, count: number, query?: RoutesQuery): Path[] {
    return findShortestPaths(this.#core.checkLive(), from, to, count, query);
  }

  /** The cheapest path, and then good ones that differ from it, as a navigator offers. Empty if there is no path. */
  findAlternatives(from: Ends, to: Ends, query?: AlternativesQuery): Path[] {
    return findAlternatives(this.#core.checkLive(), from, to, query);
  }

  /** The edge as it is now. To change it, use `setEdge`. */
  getEdge(edge: number): Edge {
    const { columns, nodes } = this.#core.checkLive().store;
    const fields = columns.edgeAt(checkWhole(edge, 0, this.edgeCount - 1, "edge"));
    if (nodes.shapes.countOf(edge) > 0) fields.shape = nodes.shapes.pointsOf(edge);
    return fields;
  }

  /** Changes the fields that are given. A named column that is new is 0 for all other edges. */
  setEdge(edge: number, change: EdgeChange): void {
    edits.setEdge(this.#core.beginEdit(), edge, change);
  }

  /** A copy of `"cost"`, `"length"`, `"speed"`, `"duration"`, `"modes"` or a named column, for all edges. */
  getColumn(name: "modes"): Uint32Array;
  getColumn(name: string): Float32Array;
  getColumn(name: string): Float32Array | Uint32Array {
    if (typeof name !== "string") throw invalid("A column's name", "a string", name);
    return this.#core.checkLive().store.columns.copyOf(name);
  }

  /** Sets `"cost"`, `"length"`, `"speed"`, `"modes"` or a named column, new or not, for all edges at once. */
  setColumn(name: string, values: ArrayLike<number>): void {
    edits.setColumn(this.#core.beginEdit(), name, values);
  }

  /**
   * Sets the delay of going from one edge into another. It counts in a path's cost and duration, and overrules
   * `uTurnCost`. `Infinity` forbids the turn, and 0 clears it.
   */
  setTurn(fromEdge: number, toEdge: number, delay: number, options: TurnOptions = {}): void {
    setTurn(this.#core.beginEdit(), fromEdge, toEdge, delay, options);
  }

  /** The delay that is set for a turn. If there is none, it is `uTurnCost` for a U-turn, and otherwise 0. */
  getTurn(fromEdge: number, toEdge: number, options: TurnOptions = {}): number {
    return getTurn(this.#core.checkLive(), fromEdge, toEdge, options);
  }

  /** As `setTurn`, for taking three or more edges in a row. The delay is added to that of the last turn. */
  setTurnSequence(edges: ArrayLike<number>, delay: number): void {
    setTurnSequence(this.#core.beginEdit(), edges, delay);
  }

  /** Returns the new node's id. It needs coordinates if and only if the other nodes have them. */
  addNode(node: NodeInput = {}): number {
    return addNode(this.#core.beginEdit(), node);
  }

  /** Returns the new edge's id. Its ends are ids or keys of nodes that exist. */
  addEdge(edge: EdgeInput): number {
    return addEdge(this.#core.beginEdit(), edge);
  }

  /**
   * Puts a new node at a fraction of an edge. The edge keeps the first part, and a new one takes the rest. They share
   * out its cost, length, named columns and shape.
   */
  splitEdge(edge: number, fraction: number): SplitEdge {
    return splitEdge(this.#core.beginEdit(), edge, fraction);
  }

  /** Closes an edge for good. It keeps its id and its place in every column. */
  removeEdge(edge: number): void {
    edits.removeEdge(this.#core.beginEdit(), edge);
  }
}
