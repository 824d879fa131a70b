import { STEP_SLOTS } from "../kernel/generated/bindings.js";
import { privateCopy } from "./copies.js";
import { type Geometry, NO_IDS, type Route } from "./route.js";
import type { Reason, Status } from "./types.js";
import { type ByteReader, type ByteWriter, corrupt } from "../records/bytes.js";
import { readPoint, writePoint } from "./saved-query.js";

const STATUSES: readonly Status[] = ["found", "unreachable", "over-cost", "over-budget"];
const REASONS: readonly (Reason | undefined)[] = [
  undefined,
  "start-blocked",
  "goal-blocked",
  "start-off-map",
  "goal-off-map",
  "disconnected",
];

export function writeRoute(writer: ByteWriter, route: Route): void {
  writer.u8(STATUSES.indexOf(route.status));
  writer.u8(REASONS.indexOf(route.reason));
  writer.u8(route.partial);
  writer.u32(route.expanded);
  writer.u32(route.methods);
  for (const value of [route.cost, route.distance, route.duration, route.endCost, route.uniformCost]) writer.f64(value);
  for (const ids of [route.nodes, route.edges]) {
    writer.u32(ids.length);
    writer.array(ids);
  }
  writer.optional(route.stepCosts, (stepCosts) => {
    writer.u32(stepCosts.length / STEP_SLOTS);
    writer.array(stepCosts);
  });
  writer.optional(route.costRuns, (runs) => {
    writer.u32(runs.length / 2);
    writer.array(runs);
  });
  for (const end of [route.start, route.end]) {
    writer.optional(end, ({ point, share }) => {
      writePoint(writer, point);
      writer.f64(share);
    });
  }
}

function readIds(reader: ByteReader): Int32Array {
  const count = reader.u32();
  return count === 0 ? NO_IDS : privateCopy(Int32Array, reader.borrow(Int32Array, count), count);
}

export function readRoute(reader: ByteReader, geometry: Geometry): Route {
  return {
    status: reader.choice(STATUSES, "a path's status"),
    reason: reader.version >= 2 ? reader.choice(REASONS, "a path's reason") : undefined,
    partial: reader.flag(),
    expanded: reader.u32(),
    methods: reader.u32(),
    cost: reader.f64(),
    distance: reader.f64(),
    duration: reader.f64(),
    endCost: reader.f64(),
    uniformCost: reader.f64(),
    nodes: readIds(reader),
    edges: readIds(reader),
    stepCosts: reader.optional(() => reader.array(Float64Array, reader.u32() * STEP_SLOTS)),
    costRuns: reader.version >= 2 ? reader.optional(() => reader.array(Float64Array, 2 * reader.u32())) : undefined,
    start: reader.optional(() => ({ point: readPoint(reader), share: reader.f64() })),
    end: reader.optional(() => ({ point: readPoint(reader), share: reader.f64() })),
    geometry,
  };
}

/**
 * Refuses a route from a save that no search could have found on a map of this size. A map without edges has no
 * `edgeCount`.
 */
export function checkRoute(route: Route, nodeCount: number, edgeCount: number | undefined): void {
  const { nodes, edges, stepCosts, costRuns, status, partial } = route;
  if (nodes.some((node) => node < 0 || node >= nodeCount)) throw corrupt("a path has a node that the map lacks");
  if (edges.some((edge) => edge < 0 || edge >= (edgeCount ?? 0)))
    throw corrupt("a path has an edge that the map lacks");
  const amounts = [route.cost, route.distance, route.duration, route.endCost, route.uniformCost];
  if (
    !amounts.every((amount) => amount >= 0) ||
    [stepCosts, costRuns].some((list) => list?.some((value) => !(value >= 0)))
  ) {
    throw corrupt("a path has a cost that is negative or NaN");
  }
  const snapped = [route.start, route.end].filter((end) => end !== undefined);
  const stepCount = Math.max(nodes.length + snapped.length - 1, 0);
  const exists = status === "found" || partial;
  const agrees =
    exists === (nodes.length > 0 || snapped.length === 2) &&
    snapped.every(
      ({ point, share }) => exists && edgeCount && share >= 0 && share <= 1 && Number.isFinite(point.x + point.y),
    ) &&
    exists === route.cost < Infinity &&
    !(status === "found" && partial) &&
    (status === "unreachable") === (route.reason !== undefined) &&
    route.methods <= 0xffff &&
    !costRuns?.some(
      (step, i) =>
        i % 2 === 0 && !(Number.isInteger(step) && step < stepCount && (i ? step > costRuns[i - 2] : step === 0)),
    ) &&
    (edgeCount === undefined || edges.length === stepCount) &&
    (stepCosts ? stepCosts.length === stepCount * STEP_SLOTS : edges.length === 0);
  if (!agrees) throw corrupt("the parts of a path do not agree");
}
