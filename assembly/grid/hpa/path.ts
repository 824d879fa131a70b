// Fills in the cells between the portals of a path.
import { spaceTagOf } from "../../search/state";
import { stepX, stepY } from "../directions";
import { writeMoveCosts } from "../path";
import { GridSearch } from "../search";
import { CLUSTER_SHIFT, firstClusterAt, placeOf } from "./clusters";

/** Tells apart the up to four clusters that hold a cell. A state that was reached by a step or a link has the tag 0. */
@inline export function tagOfCluster(column: i32, row: i32): u32 {
  return 1 + (column & 1) + 2 * (row & 1);
}

/** Appends the cells after `from`, up to a portal of the cluster with this tag. Returns false if they do not fit. */
function appendCrossing(search: GridSearch, from: i32, to: i32, tag: i32): bool {
  const grid = search.grid;
  const path = search.path;
  let column = firstClusterAt(grid.xOf(to));
  let row = firstClusterAt(grid.yOf(to));
  column += (column ^ (tag - 1)) & 1;
  row += (row ^ ((tag - 1) >> 1)) & 1;
  const cluster = search.clusters.at(column, row);
  const portal = cluster.portalAt(to);
  let place = placeOf(grid.xOf(from) - (column << CLUSTER_SHIFT), grid.yOf(from) - (row << CLUSTER_SHIFT));
  while (from != to) {
    const direction = cluster.directionsAt(place)[portal];
    place += placeOf(stepX(direction), stepY(direction));
    if (!path.append((from += grid.offsets[direction]))) return false;
  }
  return true;
}

/** Writes every cell of the path and its step costs, and makes their sum the search's cost. */
export function refinePath(search: GridSearch): bool {
  const path = search.path;
  const query = search.query;
  if (!path.followParents(search.main, search.bestState)) return false;
  const count = path.length;
  const waypoints = path.edges;
  memory.copy(waypoints.addressOf(0), path.nodes.addressOf(0), (<usize>count) << 2);
  path.length = 1;
  for (let i = 1; i < count; i++) {
    const tag = spaceTagOf(search.main.state(waypoints[i]).marks);
    if (!(tag ? appendCrossing(search, waypoints[i - 1], waypoints[i], tag) : path.append(waypoints[i]))) return false;
  }
  writeMoveCosts(search.filter, path);
  search.bestCost = query.sources.costOf(path.nodes[0]) + path.cost + query.targets.costOf(search.bestState);
  return true;
}
