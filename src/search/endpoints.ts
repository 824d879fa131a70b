// The nodes at which a search starts and ends.
import { countLeading } from "../base/sorted.js";
import type { EndpointsStruct } from "../kernel/generated/bindings.js";
import type { Point, Snap } from "./types.js";

/** A point inside an edge, with the costs of the whole edge under the query that put it there. */
export interface EdgePoint {
  edge: number;
  /** From 0 at the edge's `from` end to 1. */
  fraction: number;
  point: Point;
  cost: number;
  distance: number;
  duration: number;
}

/** The part of an edge that a path takes from or to such a point. */
export interface EdgePart {
  at: EdgePoint;
  forward: boolean;
  /** How much of the edge is travelled. */
  share: number;
}

export interface Endpoint {
  node: number;
  /** All that it costs to start or end here. */
  cost: number;
  /** The part of that which the user gave. */
  ownCost: number;
  /** For a snapped point: the part of an edge between it and the node. */
  part?: EdgePart;
  /** Where that point lies, which may be the node itself. */
  snap?: Snap;
}

/** The first of the cheapest endpoints at each node, in order of node, without those that cost Infinity. */
export function sortEndpoints(all: Endpoint[]): Endpoint[] {
  if (all.length === 1 && all[0].cost < Infinity) return all;
  const endpoints = all.filter(({ cost }) => cost < Infinity);
  endpoints.sort((a, b) => a.node - b.node || a.cost - b.cost);
  return endpoints.filter(({ node }, i) => i === 0 || endpoints[i - 1].node !== node);
}

export function endpointAt(sorted: readonly Endpoint[], node: number): Endpoint | undefined {
  const endpoint = sorted.length === 1 ? sorted[0] : sorted[countLeading(sorted, (other) => other.node < node)];
  return endpoint?.node === node ? endpoint : undefined;
}

/** Takes `offset` off every cost. */
export function writeEndpoints(into: EndpointsStruct, sorted: readonly Endpoint[], offset: number): void {
  into.nodes.reserve(sorted.length);
  const costs = into.costs.reserve(sorted.length).view;
  const nodes = into.nodes.view;
  for (let i = 0; i < sorted.length; i++) {
    nodes[i] = sorted[i].node;
    costs[i] = sorted[i].cost - offset;
  }
  into.count = sorted.length;
}
