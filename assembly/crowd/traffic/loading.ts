// Checks the agents of a loaded save, so that no bytes can lead the kernel astray.
import { edgeOf, isBackward } from "../../search/edges";
import { Phase } from "../agents";
import { bitsOf, RoadRoute } from "./route";
import { DriverFlag, Traffic } from "./traffic";

@inline function isShare(value: f64): bool {
  return value >= 0 && value <= 1;
}

/** Whether an agent's route leads over the graph, and a moving agent is where its cursor says. */
function isOnRoute(traffic: Traffic, id: i32, edgeCount: i32): bool {
  const route = traffic.routeOf(id);
  const driver = traffic.driver(id);
  if (route.byteCount < <u32>offsetof<RoadRoute>() || <u32>route.firstNode >= <u32>traffic.graph.nodeCount)
    return false;
  if (!isShare(route.startShare) || !isShare(route.endShare) || <u32>route.epoch > <u32>edgeCount) return false;
  const bitCount = (<u64>(route.byteCount - offsetof<RoadRoute>())) << 3;
  let isThere = !traffic.agents.isMoving(id);
  let cursor: u32 = 0;
  for (let left = route.count - 1, node = route.firstNode; left >= 0; left--) {
    const choice = route.choiceAt(cursor);
    if (<u32>choice >= <u32>traffic.exits.counts[node] || <u64>cursor + bitsOf(choice) > bitCount) return false;
    const exit = traffic.exits.of(node, choice);
    node = exit.head;
    cursor += bitsOf(choice);
    if (left == driver.stepsLeft && cursor == driver.cursor && exit.directedEdge == traffic.places[id]) isThere = true;
  }
  return isThere && route.count >= 0;
}

/** Also counts the agent in the load of its edge. The exits must be those of the graph when it had so many edges. */
export function admitDriver(traffic: Traffic, id: i32, edgeCount: i32): bool {
  const driver = traffic.driver(id);
  const place = traffic.places[id];
  const isMoving = traffic.agents.isMoving(id);
  const isCounted = (driver.flags & DriverFlag.Counted) != 0;
  const due = traffic.dueTimes[id];
  const isPlaced =
    place < 0
      ? !isCounted && (~place < traffic.graph.nodeCount || traffic.agents.phases[id] == Phase.Free)
      : edgeOf(place) < edgeCount && !(traffic.graph.directed && isBackward(place));
  const hasAmounts =
    isShare(driver.share) && isShare(driver.segmentStart) && driver.shapeLength >= 0 && driver.waited >= 0;
  const isTimed = driver.pace >= 0 && driver.pace < Infinity && (isMoving ? isFinite(due) : due == Infinity);
  if (!isPlaced || !hasAmounts || !isTimed || driver.segment < 0) return false;
  if (traffic.agents.routes[id] ? !isOnRoute(traffic, id, edgeCount) : isMoving) return false;
  if (isCounted) traffic.edgeLoads[edgeOf(place)]++;
  return true;
}
