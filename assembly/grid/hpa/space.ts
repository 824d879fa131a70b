// The search of HPA*. Its states are cells, from each of which it crosses the clusters around to their portals.
import { Frontier } from "../../search/frontier";
import { SPACE_TAG_SHIFT, spaceTagOf, STATE_BYTES } from "../../search/state";
import { Values } from "../../search/values";
import { stepsWithin } from "../directions";
import { gather } from "../neighbors";
import { GridSpace } from "../spaces";
import { Cluster, CLUSTER_SHIFT, firstClusterAt, lastClusterAt, SIDE, localIndexIn, costOfLeg } from "./clusters";
import { HOLDS_TARGET, marksOfCluster, STEPWISE } from "./marks";
import { BACKWARD, columnOfTag, refinePath, rowOfTag, tagOfCrossing } from "./path";

/** The costs to a cluster's portals from a cell that is none. Good until the next call. */
function costsOfLegs(cluster: Cluster, localIndex: i32): Values<f32> {
  const costs = changetype<Values<f32>>(memory.data((SIDE * SIDE + 3) << 2));
  for (let portal = 0; portal < cluster.paddedCount; portal++)
    costs[portal] = costOfLeg(cluster.legsTo(portal)[localIndex]);
  return costs;
}

@unmanaged
@final
export class ClusterGrid extends GridSpace {
  @inline expand(side: Frontier, cell: i32, cost: f64): void {
    const grid = this.grid;
    const clusters = this.clusters;
    const y = grid.yOf(cell);
    const x = cell - y * grid.width;
    // A bit for the tag of each cluster that holds the cell, but for the one that the path has just crossed.
    const columns = (1 << (firstClusterAt(x) & 1)) | (1 << (lastClusterAt(x, clusters.across) & 1));
    const around =
      (columns << tagOfCrossing(0, firstClusterAt(y))) | (columns << tagOfCrossing(0, lastClusterAt(y, clusters.down)));
    let steps: u32 = 0;
    for (let rest = around & ~(1 << spaceTagOf(side.state(cell).marks)); rest; rest &= rest - 1) {
      const tag = <i32>ctz(rest);
      const column = columnOfTag(x, tag);
      const row = rowOfTag(y, tag);
      const marks = marksOfCluster(this, column, row);
      if (marks & STEPWISE) {
        steps |= stepsWithin(x - (column << CLUSTER_SHIFT), y - (row << CLUSTER_SHIFT), SIDE, SIDE);
        continue;
      }
      const cluster = clusters.at(column, row);
      const portal = cluster.portalAt(cell);
      const costs = portal >= 0 ? cluster.costsFrom(portal) : costsOfLegs(cluster, localIndexIn(column, row, x, y));
      this.cross(side, cell, cost, cluster, costs, tag);
      if (marks & HOLDS_TARGET && portal >= 0) this.walkToTarget(cell, cost, column, row, portal);
    }
    if (steps) this.step(cell, cost, steps);
    if (grid.links.openCount) this.relaxLinks(cell, cost);
  }

  /** Relaxes a cluster's portals, given the costs to them. */
  @inline private cross(side: Frontier, cell: i32, cost: f64, cluster: Cluster, costs: Values<f32>, tag: i32): void {
    const grid = this.grid;
    const portals = cluster.portals;
    const soFar = f32x4.splat(<f32>cost);
    const paddedCount = cluster.paddedCount;
    for (let next = 0; next < paddedCount;) {
      const first = next;
      let better: u32 = 0;
      do {
        const four = portals.from(next);
        const known = gather(changetype<usize>(side.states), STATE_BYTES, four[0], four[1], four[2], four[3]);
        better |= i32x4.bitmask(f32x4.lt(f32x4.add(soFar, costs.vector(next)), known)) << (next - first);
      } while ((next += 4) < min(paddedCount, first + 32));
      for (; better; better &= better - 1) {
        const portal = first + <i32>ctz(better);
        const to = portals[portal];
        const total = cost + <f64>costs[portal];
        if (!side.relax(to, cell, total)) continue;
        side.state(to).marks |= tag << SPACE_TAG_SHIFT;
        side.push(to, total + this.heuristicAt(side, grid.xOf(to), grid.yOf(to)));
      }
    }
  }

  private walkToTarget(cell: i32, cost: f64, column: i32, row: i32, portal: i32): void {
    const grid = this.grid;
    const cluster = this.clusters.at(column, row);
    const target = this.query.targets.nodes[0];
    const total =
      cost + <f64>costOfLeg(cluster.legsTo(portal)[localIndexIn(column, row, grid.xOf(target), grid.yOf(target))]);
    if (this.reach(target, cell, total))
      this.main.state(target).marks |= (tagOfCrossing(column, row) + BACKWARD) << SPACE_TAG_SHIFT;
  }

  private step(cell: i32, cost: f64, directions: u32): void {
    const grid = this.grid;
    for (let rest = directions & this.filter.movesOf(cell, false); rest; rest &= rest - 1) {
      const next = cell + grid.offsets[ctz(rest)];
      this.reach(next, cell, cost + grid.lengths[ctz(rest)] * this.filter.entryCost(next));
    }
  }

  @inline extractPath(): bool {
    return refinePath(this);
  }
}
