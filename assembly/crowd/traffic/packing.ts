// Between a list of directed edges, in `Traffic.steps`, and an agent's packed route.
import { bitsOf, RoadRoute } from "./route";
import { Traffic } from "./traffic";

export function sizeOfRoadRoute(traffic: Traffic, count: i32): u32 {
  const choices = traffic.exits.choices;
  const steps = traffic.steps;
  let bits: u32 = 7;
  for (let step = 0; step < count; step++) bits += bitsOf(choices[steps[step]]);
  return <u32>offsetof<RoadRoute>() + (bits >> 3);
}

/** Fills the agent's block, whose size is set. */
export function packRoadRoute(traffic: Traffic, id: i32, count: i32, node: i32, epoch: i32, from: f32, to: f32): void {
  const route = traffic.routeOf(id);
  const choices = traffic.exits.choices;
  const steps = traffic.steps;
  route.count = count;
  route.firstNode = count > 0 ? traffic.graph.tailOf(steps[0]) : node;
  route.epoch = epoch;
  route.startShare = from;
  route.endShare = to;
  memory.fill(route.addressOf(0), 0, route.byteCount - offsetof<RoadRoute>());
  let cursor: u32 = 0;
  for (let step = 0; step < count; step++) {
    const choice = choices[steps[step]];
    route.write(cursor, choice);
    cursor += bitsOf(choice);
  }
}

/** The slots that `unpackRoadRoute` writes before the steps. The shares are float32. */
@shared export enum RoadRouteSlot {
  FirstNode,
  Epoch,
  StartShare,
  EndShare,
  Count,
}

export function stepCountOfRoute(traffic: Traffic, id: i32): i32 {
  return traffic.routeOf(id).count;
}

/** Writes the route's header, and then the directed edge and the head of each step. */
export function unpackRoadRoute(traffic: Traffic, id: i32): void {
  const route = traffic.routeOf(id);
  memory.copy(traffic.steps.addressOf(0), changetype<usize>(route) + offsetof<RoadRoute>("firstNode"), 16);
  const steps = traffic.steps.from(RoadRouteSlot.Count);
  let cursor: u32 = 0;
  for (let step = 0, node = route.firstNode; step < route.count; step++) {
    const choice = route.choiceAt(cursor);
    const exit = traffic.exits.of(node, choice);
    cursor += bitsOf(choice);
    steps[2 * step] = exit.directedEdgeThen;
    steps[2 * step + 1] = node = exit.head;
  }
}
