import { STEP_SLOTS } from "../kernel/generated/bindings.js";
import { NO_IDS, type Route } from "../search/path.js";
import type { Status } from "../search/types.js";
import { type ByteReader, type ByteWriter, corrupt } from "./bytes.js";
import { readPoint, writePoint } from "./question.js";

const STATUSES: readonly Status[] = ["found", "unreachable", "over-cost", "over-budget"];

export function writeRoute(writer: ByteWriter, route: Route): void {
  writer.u8(STATUSES.indexOf(route.status));
  writer.u8(route.partial);
  writer.u32(route.expanded);
  writer.u32(route.methods);
  for (const figure of [route.cost, route.distance, route.duration, route.endCost, route.rate]) writer.f64(figure);
  for (const ids of [route.nodes, route.edges]) {
    writer.u32(ids.length);
    writer.array(ids);
  }
  writer.optional(route.figures, (figures) => {
    writer.u32(figures.length / STEP_SLOTS);
    writer.array(figures);
  });
  for (const end of [route.lead, route.tail]) {
    writer.optional(end, ({ point, share }) => {
      writePoint(writer, point);
      writer.f64(share);
    });
  }
}

function readIds(reader: ByteReader): Int32Array {
  const count = reader.u32();
  return count === 0 ? NO_IDS : reader.array(Int32Array, count);
}

export function readRoute(reader: ByteReader): Route {
  return {
    status: reader.choice(STATUSES, "a path's status"),
    partial: reader.flag(),
    expanded: reader.u32(),
    methods: reader.u32(),
    cost: reader.f64(),
    distance: reader.f64(),
    duration: reader.f64(),
    endCost: reader.f64(),
    rate: reader.f64(),
    nodes: readIds(reader),
    edges: readIds(reader),
    figures: reader.optional(() => reader.array(Float64Array, reader.u32() * STEP_SLOTS)),
    lead: reader.optional(() => ({ point: readPoint(reader), share: reader.f64() })),
    tail: reader.optional(() => ({ point: readPoint(reader), share: reader.f64() })),
  };
}

/** Refuses a route from a save that no search could have found on a map of this size. A grid has no `edgeCount`. */
export function checkRoute(route: Route, nodeCount: number, edgeCount: number | undefined): void {
  const { nodes, edges, figures, status, partial } = route;
  if (nodes.some((node) => node < 0 || node >= nodeCount)) throw corrupt("a path has a node that the map lacks");
  if (edges.some((edge) => edge < 0 || edge >= (edgeCount ?? 0)))
    throw corrupt("a path has an edge that the map lacks");
  const amounts = [route.cost, route.distance, route.duration, route.endCost, route.rate];
  if (!amounts.every((amount) => amount >= 0) || figures?.some((figure) => !(figure >= 0))) {
    throw corrupt("a path has a figure that is negative or NaN");
  }
  const snapped = [route.lead, route.tail].filter((end) => end !== undefined);
  const stepCount = Math.max(nodes.length + snapped.length - 1, 0);
  const exists = status === "found" || partial;
  const agrees =
    exists === (nodes.length > 0 || snapped.length === 2) &&
    snapped.every(
      ({ point, share }) => exists && edgeCount && share >= 0 && share <= 1 && Number.isFinite(point.x + point.y),
    ) &&
    exists === route.cost < Infinity &&
    !(status === "found" && partial) &&
    route.methods <= 0xffff &&
    (edgeCount === undefined || edges.length === stepCount) &&
    (figures ? figures.length === stepCount * STEP_SLOTS : edges.length === 0);
  if (!agrees) throw corrupt("the parts of a path do not agree");
}
