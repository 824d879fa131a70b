// Takes an agent along its route: from segment to segment, through junctions, and to a stand.
import { AT_REST } from "../../graph/turns/tables";
import { arrivalAfter, delayOfTurn } from "../../graph/turns/turns";
import { edgeOf } from "../../search/edges";
import { greater, lesser } from "../../search/values";
import { Phase } from "../agents";
import { bitsOf, Exit } from "./route";
import { findSegment, locate, putOnEdge } from "./shape";
import { DriverFlag, Traffic } from "./traffic";

/** Under turn rules an agent that waits at a junction stays this far inside its edge, so that they bind its next path. */
const INSIDE: f64 = f32.EPSILON / 2;

/** The seconds that an edge takes an agent. It is not finite if the edge has no speed or no end. */
@inline export function paceOn(traffic: Traffic, id: i32, edge: i32): f32 {
  const filter = traffic.filterOf(id);
  const limit = filter.isActive ? lesser(traffic.agents.speeds[id], <f32>filter.maxSpeed) : traffic.agents.speeds[id];
  return traffic.graph.length[edge] / lesser(traffic.graph.speedOf(edge), limit);
}

/** Whether an agent may take an exit, turn rules aside. */
@inline export function mayTake(traffic: Traffic, id: i32, exit: Exit): bool {
  const edge = edgeOf(exit.directedEdge);
  return !exit.isRetired && traffic.filterOf(id).costOf(edge, traffic.graph.arcCostOf(edge)) < Infinity;
}

/** How an agent will have come to the end of its edge. Edits renumber prefixes, so those are worked out anew. */
export function arrivalOfDriver(traffic: Traffic, id: i32): i32 {
  const driver = traffic.driver(id);
  if (!(driver.flags & DriverFlag.InSequence)) return traffic.places[id];
  const route = traffic.routeOf(id);
  let arrival = AT_REST;
  for (let cursor: u32 = 0, node = route.firstNode; cursor < driver.cursor;) {
    const choice = route.choiceAt(cursor);
    const exit = traffic.exits.of(node, choice);
    arrival = arrivalAfter(traffic.graph, arrival, exit.directedEdgeThen);
    node = exit.head;
    cursor += bitsOf(choice);
  }
  return arrival;
}

/** Takes an agent out of the load of its edge. */
export function uncount(traffic: Traffic, id: i32): void {
  const driver = traffic.driver(id);
  if (driver.flags & DriverFlag.Counted) traffic.edgeLoads[edgeOf(traffic.places[id])]--;
  driver.flags &= ~DriverFlag.Counted;
}

function putOnNode(traffic: Traffic, id: i32, node: i32): void {
  uncount(traffic, id);
  traffic.places[id] = ~node;
}

/** Sets the time at which an agent gets to the end of its segment, or of its route. */
function runSegment(traffic: Traffic, id: i32): void {
  const driver = traffic.driver(id);
  let end = findSegment(traffic.graph, traffic.places[id], driver);
  if (driver.stepsLeft == 0) end = greater(lesser(end, <f64>traffic.routeOf(id).endShare), driver.share);
  traffic.dueTimes[id] += (end - driver.share) * <f64>driver.pace;
  driver.share = end;
}

/** Takes the next step of the route. On an edge that has lost its speed, an agent keeps the pace that it had. */
function enter(traffic: Traffic, id: i32, directed: i32, choice: i32, share: f64, flags: i32): void {
  const driver = traffic.driver(id);
  const pace = paceOn(traffic, id, edgeOf(directed));
  uncount(traffic, id);
  traffic.edgeLoads[edgeOf(directed)]++;
  driver.flags = flags | DriverFlag.Counted;
  driver.cursor += bitsOf(choice);
  driver.stepsLeft--;
  if (pace < Infinity) driver.pace = pace;
  if (directed != traffic.places[id] || share == 0) driver.waited = 0;
  putOnEdge(traffic, id, directed, share);
  runSegment(traffic, id);
}

/** Stops an agent where it is now. Inside an edge, its share is then above 0 and below 1. */
export function stand(traffic: Traffic, id: i32): void {
  const driver = traffic.driver(id);
  const directed = traffic.places[id];
  driver.share = shareOfDriver(traffic, id);
  if (driver.flags & DriverFlag.Turning)
    driver.waited = <f32>greater(driver.waited - greater(traffic.dueTimes[id] - traffic.clock, 0.0), 0.0);
  traffic.dueTimes[id] = Infinity;
  driver.flags &= ~(DriverFlag.Turning | DriverFlag.InSequence);
  if (directed >= 0 && (driver.share < INSIDE || driver.share > 1 - INSIDE)) {
    const isAtTail = driver.share < INSIDE;
    const hasSetOut = !isAtTail || driver.stepsLeft + 1 < traffic.routeOf(id).count;
    const isBound = traffic.hasTurns && hasSetOut && traffic.agents.phases[id] != Phase.Settled;
    if (isBound) driver.share = isAtTail ? INSIDE : 1 - INSIDE;
    else putOnNode(traffic, id, isAtTail ? traffic.graph.tailOf(directed) : traffic.graph.headOf(directed));
  }
  locate(traffic, id);
}

export function haltDriver(traffic: Traffic, id: i32, phase: Phase): void {
  traffic.agents.halt(id, phase);
  if (phase == Phase.Settled) uncount(traffic, id);
  stand(traffic, id);
}

/** At the end of an edge: waits out a turn, or takes the next edge. Returns false if it may not. */
function passJunction(traffic: Traffic, id: i32): bool {
  const driver = traffic.driver(id);
  const choice = traffic.routeOf(id).choiceAt(driver.cursor);
  const exit = traffic.exits.of(traffic.graph.headOf(traffic.places[id]), choice);
  if (!mayTake(traffic, id, exit)) return false;
  let flags = driver.flags & DriverFlag.Parked;
  if (traffic.hasTurns) {
    const arrival = arrivalOfDriver(traffic, id);
    const delay = delayOfTurn(traffic.graph, arrival, exit.directedEdge);
    if (delay == Infinity) return false;
    if (<f32>delay > driver.waited) {
      driver.flags |= DriverFlag.Turning;
      traffic.dueTimes[id] += delay - driver.waited;
      driver.waited = <f32>delay;
      return true;
    }
    if (arrivalAfter(traffic.graph, arrival, exit.directedEdge) < 0) flags |= DriverFlag.InSequence;
  }
  enter(traffic, id, exit.directedEdge, choice, 0, flags);
  return true;
}

/** Brings an agent that is due up to the clock. */
export function advance(traffic: Traffic, id: i32): void {
  const driver = traffic.driver(id);
  do {
    if (driver.stepsLeft == 0 && driver.share >= <f64>traffic.routeOf(id).endShare)
      return haltDriver(traffic, id, Phase.Settled);
    if (driver.share < 1) runSegment(traffic, id);
    else if (!passJunction(traffic, id)) return haltDriver(traffic, id, Phase.Waiting);
  } while (traffic.dueTimes[id] <= traffic.clock);
  locate(traffic, id);
}

/** Starts an agent on the route that it has just been given. */
export function setOut(traffic: Traffic, id: i32, endsAtPoint: bool): void {
  const driver = traffic.driver(id);
  const route = traffic.routeOf(id);
  traffic.agents.phases[id] = <u8>Phase.Moving;
  traffic.dueTimes[id] = traffic.clock;
  driver.cursor = 0;
  driver.stepsLeft = route.count;
  if (route.count == 0) {
    putOnNode(traffic, id, route.firstNode);
    driver.share = 1;
    return;
  }
  const choice = route.choiceAt(0);
  const directed = traffic.exits.of(route.firstNode, choice).directedEdge;
  enter(traffic, id, directed, choice, route.startShare, endsAtPoint ? DriverFlag.Parked : 0);
  locate(traffic, id);
}

/** Puts an agent that stands at a node, inverted, or at a share of a directed edge. It keeps its part in the loads. */
export function placeDriver(traffic: Traffic, id: i32, place: i32, share: f64, isParked: bool): void {
  const driver = traffic.driver(id);
  const isCounted = (driver.flags & DriverFlag.Counted) != 0 && place >= 0;
  uncount(traffic, id);
  driver.flags = (isCounted ? DriverFlag.Counted : 0) | (isParked ? DriverFlag.Parked : 0);
  traffic.dueTimes[id] = Infinity;
  traffic.places[id] = place;
  if (place >= 0) {
    const pace = paceOn(traffic, id, edgeOf(place));
    if (pace < Infinity) driver.pace = pace;
    traffic.edgeLoads[edgeOf(place)] += <i32>isCounted;
    putOnEdge(traffic, id, place, lesser(greater(share, INSIDE), 1 - INSIDE));
    findSegment(traffic.graph, place, driver);
  }
  locate(traffic, id);
}

/** Where on its edge an agent is now. */
export function shareOfDriver(traffic: Traffic, id: i32): f64 {
  const driver = traffic.driver(id);
  const left = traffic.dueTimes[id] - traffic.clock;
  if (!(left > 0 && left < Infinity) || driver.flags & DriverFlag.Turning) return driver.share;
  return greater(driver.share - left / <f64>driver.pace, <f64>driver.segmentStart);
}

/** The flag of an agent that is on its way holds only once it has arrived. */
export function isParked(traffic: Traffic, id: i32): bool {
  return (traffic.driver(id).flags & (DriverFlag.Parked | DriverFlag.Counted)) == DriverFlag.Parked;
}
