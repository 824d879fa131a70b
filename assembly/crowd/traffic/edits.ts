// What edits of a graph mean for the agents on it.
import { arrivalAfter, delayOfTurn } from "../../graph/turns/turns";
import { edgeOf } from "../../search/edges";
import { Values } from "../../search/values";
import { Phase } from "../agents";
import { arrivalOfDriver, haltDriver, mayTake, paceOn } from "./drive";
import { bitsOf } from "./route";
import { locate } from "./shape";
import { DriverFlag, Traffic } from "./traffic";

/** Putting an agent in line takes about as long as checking so many steps. */
const WORK_OF_HALT = 32;

function retime(traffic: Traffic, id: i32, edge: i32): void {
  const driver = traffic.driver(id);
  const pace = paceOn(traffic, id, edge);
  if (!(pace < Infinity) || pace == driver.pace) return;
  const left = traffic.dueTimes[id] - traffic.clock;
  if (traffic.agents.isMoving(id) && !(driver.flags & DriverFlag.Turning) && left > 0)
    traffic.dueTimes[id] = traffic.clock + (left * <f64>pace) / <f64>driver.pace;
  driver.pace = pace;
  locate(traffic, id);
}

/** Lets the agents on some edges go at the speeds that those have now. `isEdited` has a byte for each edge. */
export function retimeDrivers(traffic: Traffic, isEdited: Values<u8>): void {
  const places = traffic.places;
  for (let id = 0, count = traffic.agents.count; id < count; id++) {
    const edge = edgeOf(places[id]);
    if (edge >= 0 && isEdited[edge]) retime(traffic, id, edge);
  }
}

/** An agent may always finish the edge that it is on. */
function isLegalAhead(traffic: Traffic, id: i32): bool {
  const graph = traffic.graph;
  const driver = traffic.driver(id);
  const route = traffic.routeOf(id);
  let arrival = traffic.hasTurns ? arrivalOfDriver(traffic, id) : 0;
  let node = graph.headOf(traffic.places[id]);
  for (let cursor = driver.cursor, left = driver.stepsLeft; left > 0; left--) {
    const choice = route.choiceAt(cursor);
    const exit = traffic.exits.of(node, choice);
    if (!mayTake(traffic, id, exit)) return false;
    node = exit.head;
    cursor += bitsOf(choice);
    if (!traffic.hasTurns) continue;
    if (delayOfTurn(graph, arrival, exit.directedEdge) == Infinity) return false;
    arrival = arrivalAfter(graph, arrival, exit.directedEdge);
  }
  return true;
}

/** Halts the agents whose routes are broken, going round until it has looked at about so many steps. Returns those. */
export function checkRoadRoutes(traffic: Traffic, allowance: i32): i32 {
  const agents = traffic.agents;
  let work = 0;
  for (; traffic.uncheckedCount > 0 && work < allowance; traffic.uncheckedCount--, work++) {
    if (traffic.checkAt >= agents.count) traffic.checkAt = 0;
    const id = traffic.checkAt++;
    if (!agents.isMoving(id) || traffic.driver(id).stepsLeft == 0) continue;
    work += traffic.driver(id).stepsLeft;
    if (isLegalAhead(traffic, id)) continue;
    haltDriver(traffic, id, Phase.Waiting);
    work += WORK_OF_HALT;
  }
  return work;
}
