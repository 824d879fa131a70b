// The city as it runs: its roads, and the traffic on them. All edits of the graph start here.
import { Graph, type Point } from "wayfare";
import { congest, decongest, jamsOf } from "./congestion.js";
import { Detours } from "./detours.js";
import { edgeOf, graphOf, lineOf, type Plan } from "./plan.js";
import { Traffic } from "./traffic.js";

const CONGESTION_SECONDS = 1;
/** A larger crowd goes in slow motion. At full speed its trips would end faster than new ones get their routes. */
const MOST_AT_FULL_SPEED = 200_000;

/** What the visitor has set. */
export interface Settings {
  agents: number;
  budgetMs: number;
  congests: boolean;
}

export interface CityBytes {
  map: Uint8Array;
  crowd: Uint8Array;
}

export class City {
  readonly plan: Plan;
  readonly traffic: Traffic;
  readonly detours: Detours;
  /** The edges that are jammed. */
  jams: number[];
  readonly #graph: Graph;
  #sinceCongestion = 0;

  constructor(plan: Plan, saved?: CityBytes) {
    this.plan = plan;
    this.#graph = saved ? Graph.fromBytes(saved.map) : graphOf(plan);
    try {
      this.traffic = new Traffic(this.#graph, saved?.crowd);
    } catch (error) {
      this.dispose();
      throw error;
    }
    this.detours = new Detours(this.traffic.crowd);
    this.jams = jamsOf(this.#graph);
  }

  /** The edges that the visitor has added, and not removed. */
  get addedRoads(): number[] {
    const planned = this.plan.roads.length;
    const edges = Array.from({ length: this.#graph.edgeCount - planned }, (_, i) => planned + i);
    return edges.filter((edge) => !this.isClosed(edge));
  }

  lineOf(edge: number): Point[] {
    return lineOf(this.plan, this.plan.roads.at(edge) ?? this.#graph.getEdge(edge));
  }

  isClosed(edge: number): boolean {
    return this.#graph.getEdge(edge).closed;
  }

  setClosed(edge: number, closed: boolean): void {
    if (closed) this.detours.watch(edge);
    else this.traffic.retry();
    this.#graph.setEdge(edge, { closed });
  }

  addRoad(from: number, to: number): void {
    this.#graph.addEdge(edgeOf(this.plan, { from, to, kind: "express" }));
    this.traffic.retry();
  }

  removeAddedRoads(): void {
    for (const edge of this.addedRoads) {
      this.detours.watch(edge);
      this.#graph.removeEdge(edge);
    }
  }

  update(seconds: number, { agents, budgetMs, congests }: Settings): void {
    this.traffic.update(seconds * Math.min(1, MOST_AT_FULL_SPEED / agents), agents, budgetMs);
    this.detours.update(seconds);
    this.#sinceCongestion += seconds;
    if (!congests || this.#sinceCongestion < CONGESTION_SECONDS) return;
    this.#sinceCongestion = 0;
    congest(this.#graph, this.traffic.crowd.edgeLoads);
    this.jams = jamsOf(this.#graph);
  }

  clearJams(): void {
    decongest(this.#graph);
    this.jams = jamsOf(this.#graph);
  }

  toBytes(): CityBytes {
    return { map: this.#graph.toBytes(), crowd: this.traffic.crowd.toBytes() };
  }

  /** The crowd goes with its map. */
  dispose(): void {
    this.#graph.dispose();
  }
}
