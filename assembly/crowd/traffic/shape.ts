// Where on the shape of its edge an agent is, in the coordinates that users give.
import { lengthOfSegment, lengthOfShape } from "../../graph/geometry";
import { Graph } from "../../graph/graph";
import { edgeOf, isBackward } from "../../search/edges";
import { Position } from "../../search/position";
import { lesser } from "../../search/values";
import { Driver, DriverFlag, Traffic } from "./traffic";

const DEGREES: f64 = 180 / Math.PI;

@inline function xOf(graph: Graph, at: Position): f64 {
  return graph.geographic ? DEGREES * Math.atan2(at.y, at.x) : at.x;
}

@inline function yOf(graph: Graph, at: Position): f64 {
  return graph.geographic ? DEGREES * Math.atan2(at.z, sqrt(at.x * at.x + at.y * at.y)) : at.y;
}

/** The driver's segment, counted from the edge's `from` end. */
@inline function segmentOf(graph: Graph, directed: i32, driver: Driver): i32 {
  const last = graph.bendCountOf(edgeOf(directed));
  const segment = <i32>min(<u32>driver.segment, <u32>last);
  return isBackward(directed) ? last - segment : segment;
}

/** The share at which the driver's segment ends. */
export function segmentEnd(graph: Graph, directed: i32, driver: Driver): f64 {
  if (<u32>driver.segment >= <u32>graph.bendCountOf(edgeOf(directed))) return 1;
  const length = lengthOfSegment(graph, edgeOf(directed), segmentOf(graph, directed, driver));
  return lesser(<f64>driver.segmentStart + length / <f64>driver.shapeLength, 1.0);
}

/** Goes on to the segment that has the driver's share, and returns its end. */
export function findSegment(graph: Graph, directed: i32, driver: Driver): f64 {
  let end = segmentEnd(graph, directed, driver);
  for (; end <= driver.share && end < 1; end = segmentEnd(graph, directed, driver)) {
    driver.segmentStart = <f32>end;
    driver.segment++;
  }
  return end;
}

/** Puts an agent at a share of a directed edge. */
export function putOnEdge(traffic: Traffic, id: i32, directed: i32, share: f64): void {
  const driver = traffic.driver(id);
  const edge = edgeOf(directed);
  traffic.places[id] = directed;
  driver.share = share;
  driver.segment = 0;
  driver.segmentStart = 0;
  driver.shapeLength = traffic.graph.bendCountOf(edge) > 0 ? <f32>lengthOfShape(traffic.graph, edge) : 0;
}

@inline function writeMotion(traffic: Traffic, id: i32, x: f64, y: f64, velocityX: f64, velocityY: f64): void {
  const agents = traffic.agents;
  const left = <f32>lesser(traffic.dueTimes[id] - traffic.clock, <f64>f32.MAX_VALUE);
  traffic.anchors[2 * id] = <f32>x;
  traffic.anchors[2 * id + 1] = <f32>y;
  agents.velocities[2 * id] = <f32>velocityX;
  agents.velocities[2 * id + 1] = <f32>velocityY;
  agents.positions[2 * id] = <f32>x - <f32>velocityX * left;
  agents.positions[2 * id + 1] = <f32>y - <f32>velocityY * left;
}

/** Works out an agent's anchor, velocity and position from its progress. */
export function locate(traffic: Traffic, id: i32): void {
  const graph = traffic.graph;
  const directed = traffic.places[id];
  if (directed < 0) {
    writeMotion(traffic, id, xOf(graph, graph.positionOf(~directed)), yOf(graph, graph.positionOf(~directed)), 0, 0);
    return;
  }
  const driver = traffic.driver(id);
  const segment = segmentOf(graph, directed, driver);
  const first = graph.startOfSegment(edgeOf(directed), segment);
  const second = graph.endOfSegment(edgeOf(directed), segment);
  const from = isBackward(directed) ? second : first;
  const to = isBackward(directed) ? first : second;
  const x = xOf(graph, to);
  const y = yOf(graph, to);
  let dx = x - xOf(graph, from);
  if (graph.geographic) dx -= 360 * nearest(dx / 360);
  const dy = y - yOf(graph, from);
  const end = segmentEnd(graph, directed, driver);
  const span = end - driver.segmentStart;
  const short = span > 0 ? (end - driver.share) / span : 0;
  const seconds = span * <f64>driver.pace;
  const isUnderWay = traffic.agents.isMoving(id) && !(driver.flags & DriverFlag.Turning) && seconds > 1e-20;
  writeMotion(
    traffic,
    id,
    x - short * dx,
    y - short * dy,
    isUnderWay ? dx / seconds : 0,
    isUnderWay ? dy / seconds : 0,
  );
}
