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
  /** The turn into it. */
  turn?: { delay: number; cost: number };
}

/** Under turn rules, where the ids of each kind of state begin. Those before are the nodes' own. */
export interface StateLayout {
  firstEdge: number;
  firstPrefix: number;
}

export interface Endpoint {
  node: number;
  /** Under turn rules, a search starts or ends in one state of the node. */
  state?: number;
  /** All that it costs to start or end here. */
  cost: number;
  /** The part of that which the user gave. */
  ownCost: number;
  /** For a snapped point: the part of an edge between it and the node. */
  part?: EdgePart;
  /** Where that point lies, which may be the node itself. */
  snap?: Snap;
}

/** What the kernel takes an endpoint for. */
export const idOf = ({ node, state }: Endpoint): number => state ?? node;

const compare = (a: Endpoint, b: Endpoint): number => idOf(a) - idOf(b) || a.cost - b.cost;

/** Up to this many, sorting by insertion is faster than starting `sort`. */
const FEW = 16;

function sortFew(endpoints: Endpoint[]): void {
  for (let i = 1; i < endpoints.length; i++) {
    const endpoint = endpoints[i];
    let place = i;
    for (; place > 0 && compare(endpoints[place - 1], endpoint) > 0; place--) endpoints[place] = endpoints[place - 1];
    endpoints[place] = endpoint;
  }
}

/** The first of the cheapest endpoints with each id, in order of id, without those that cost Infinity. */
export function sortEndpoints(all: Endpoint[]): Endpoint[] {
  if (all.length === 1 && all[0].cost < Infinity) return all;
  const endpoints = all.filter(({ cost }) => cost < Infinity);
  if (endpoints.length > FEW) endpoints.sort(compare);
  else sortFew(endpoints);
  return endpoints.filter((endpoint, i) => i === 0 || idOf(endpoints[i - 1]) !== idOf(endpoint));
}

export function endpointAt(sorted: readonly Endpoint[], id: number): Endpoint | undefined {
  const endpoint = sorted.length === 1 ? sorted[0] : sorted[countLeading(sorted, (other) => idOf(other) < id)];
  return endpoint && idOf(endpoint) === id ? endpoint : undefined;
}

/** Takes `offset` off every cost. */
export function writeEndpoints(into: EndpointsStruct, sorted: readonly Endpoint[], offset: number): void {
  into.nodes.reserve(sorted.length);
  const costs = into.costs.reserve(sorted.length).view;
  const nodes = into.nodes.view;
  for (let i = 0; i < sorted.length; i++) {
    nodes[i] = idOf(sorted[i]);
    costs[i] = sorted[i].cost - offset;
  }
  into.count = sorted.length;
}
