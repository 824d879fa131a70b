// Fills in the cells between the portals of a path.
import { Stage } from "../../search/path";
import { spaceTagOf } from "../../search/state";
import { stepX, stepY } from "../directions";
import { writeLegalCosts } from "../path";
import { GridSearch } from "../search";
import { directionOfLeg, firstClusterAt, localIndexIn, localIndexOf } from "./clusters";
import { removeLoops } from "./loops";
import { straighten } from "./straighten";

/**
 * The tag of a state that was reached across a cluster. Up to four clusters hold a cell, and whether their columns and
 * rows are odd tells them apart. A state that was reached by a step or a link has the tag 0.
 */
@inline export function tagOfCrossing(column: i32, row: i32): i32 {
  return 1 + (column & 1) + 2 * (row & 1);
}

/** Added to the tag if the path led from a portal, against the directions of the cluster's legs. */
export const BACKWARD = 4;

/** The column or row of clusters that holds the cells at this x or y, and whose lowest bit is that of `parity`. */
@inline function clusterOfParity(coordinate: i32, parity: i32): i32 {
  const first = firstClusterAt(coordinate);
  return first + ((first ^ parity) & 1);
}

/** The column of the cluster with this tag that holds the cells at `x`. */
@inline export function columnOfTag(x: i32, tag: i32): i32 {
  return clusterOfParity(x, tag - 1);
}

@inline export function rowOfTag(y: i32, tag: i32): i32 {
  return clusterOfParity(y, (tag - 1) >> 1);
}

/** Appends the cells after `from`, up to a portal of the cluster with this tag. Returns false if they do not fit. */
function appendCrossing(search: GridSearch, from: i32, to: i32, tag: i32): bool {
  const grid = search.grid;
  const column = columnOfTag(grid.xOf(to), tag);
  const row = rowOfTag(grid.yOf(to), tag);
  const cluster = search.clusters.at(column, row);
  const legs = cluster.legsTo(cluster.portalAt(to));
  for (let localIndex = localIndexIn(column, row, grid.xOf(from), grid.yOf(from)); from != to;) {
    const direction = directionOfLeg(legs[localIndex]);
    localIndex += localIndexOf(stepX(direction), stepY(direction));
    if (!search.path.append((from += grid.offsets[direction]))) return false;
  }
  return true;
}

function appendAbstractEdge(search: GridSearch, from: i32, to: i32): bool {
  const path = search.path;
  const tag = <i32>spaceTagOf(search.main.state(to).marks);
  if (tag <= BACKWARD) return tag ? appendCrossing(search, from, to, tag) : path.append(to);
  const first = path.length - 1;
  path.nodes[first] = to;
  if (!appendCrossing(search, to, from, tag)) return false;
  path.nodes.reverse(first, path.length);
  return true;
}

/** Writes every cell of the path and its step costs, and makes their sum the search's cost. It never pauses. */
export function refinePath(search: GridSearch): bool {
  const path = search.path;
  const query = search.query;
  path.runAtOnce(Stage.LastState);
  if (!path.followParents(search.main, search.bestState)) return false;
  const count = path.length;
  const waypoints = path.edges;
  memory.copy(waypoints.addressOf(0), path.nodes.addressOf(0), (<usize>count) << 2);
  path.length = 1;
  for (let i = 1; i < count; i++) if (!appendAbstractEdge(search, waypoints[i - 1], waypoints[i])) return false;
  straighten(search.filter, path);
  removeLoops(path);
  writeLegalCosts(search.filter, path);
  search.bestCost = query.sources.costOf(path.nodes[0]) + path.cost + query.targets.costOf(search.bestState);
  return true;
}
