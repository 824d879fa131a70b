// The search of HPA*. Its states are cells. It steps through a few clusters, and crosses all others
// from portal to portal.
import { Frontier } from "../../search/frontier";
import { SPACE_TAG_SHIFT, spaceTagOf } from "../../search/state";
import { stepsWithin, stepX, stepY } from "../directions";
import { GridSpace } from "../spaces";
import { CLUSTER_SHIFT, firstClusterAt, lastClusterAt, SIDE } from "./clusters";
import { refinePath, tagOfCluster } from "./path";
import { isStepwise } from "./stepwise";

@unmanaged
@final
export class ClusterGrid extends GridSpace {
  @inline expand(side: Frontier, cell: i32, cost: f64): void {
    const grid = this.grid;
    const clusters = this.clusters;
    const y = grid.yOf(cell);
    const x = cell - y * grid.width;
    const crossed = spaceTagOf(side.state(cell).marks);
    let steps: u32 = 0;
    for (let row = firstClusterAt(y); row <= lastClusterAt(y, clusters.down); row++) {
      for (let column = firstClusterAt(x); column <= lastClusterAt(x, clusters.across); column++) {
        if (isStepwise(this, column, row)) {
          steps |= stepsWithin(x - (column << CLUSTER_SHIFT), y - (row << CLUSTER_SHIFT), SIDE, SIDE);
        } else if (tagOfCluster(column, row) != crossed) {
          this.cross(side, cell, cost, column, row);
        }
      }
    }
    for (let rest = steps ? steps & this.filter.movesOf(x, y, false) : 0; rest; rest &= rest - 1) {
      const direction = <i32>ctz(rest);
      const next = cell + grid.offsets[direction];
      const total = cost + grid.lengths[direction] * this.filter.entryCost(next);
      if (!side.relax(next, cell, total)) continue;
      side.pushOrTie(next, total + this.heuristicAt(side, x + stepX(direction), y + stepY(direction)));
    }
    if (grid.links.openCount) this.relaxLinks(cell, cost);
  }

  /** If a cell is a portal of a cluster, relaxes the others. */
  @inline private cross(side: Frontier, cell: i32, cost: f64, column: i32, row: i32): void {
    const grid = this.grid;
    const cluster = this.clusters.at(column, row);
    const from = cluster.portalAt(cell);
    const costs = cluster.costsFrom(from);
    for (let portal = from < 0 ? -1 : cluster.portalCount - 1; portal >= 0; portal--) {
      const to = cluster.portals[portal];
      const total = cost + <f64>costs[portal];
      if (!side.relax(to, cell, total)) continue;
      side.state(to).marks |= tagOfCluster(column, row) << SPACE_TAG_SHIFT;
      side.pushOrTie(to, total + this.heuristicAt(side, grid.xOf(to), grid.yOf(to)));
    }
  }

  @inline extractPath(): bool {
    return refinePath(this);
  }
}
