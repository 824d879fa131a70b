// Jump point search (Harabor and Grastien, 2011 and 2014), for one target on square cells that all cost the same.
//
// It follows canonical paths. At each cell of a diagonal jump two straight jumps branch off, and only what they find
// enters the heap, with the diagonal's origin as its parent. Jumps stop early far from the target, so a short query
// stays short.
import { Frontier } from "../search/frontier";
import { Values } from "../search/values";
import { arrivalMarks, cutsCorners } from "./canonical";
import { stepX, stepY } from "./directions";
import { Layout } from "./grid";
import { fillJumps } from "./jump-path";
import { GridSpace } from "./spaces";
import { Jump, jumps, listJumpsCuttingCorners, listJumpsWithEightMoves, listJumpsWithFourMoves } from "./successors";

@inline function landingOf(jump: Jump, cell: i32, offsets: Values<i32>): i32 {
  return cell + jump.diagonalSteps * offsets[jump.diagonal] + jump.straightSteps * offsets[jump.direction];
}

@inline function costAfter(jump: Jump, cost: f64, diagonalCost: f64, straightCost: f64): f64 {
  return cost + <f64>jump.diagonalSteps * diagonalCost + <f64>jump.straightSteps * straightCost;
}

@unmanaged
@final
export class JumpGrid extends GridSpace {
  @inline expand(side: Frontier, cell: i32, cost: f64): void {
    const grid = this.grid;
    const offsets = grid.offsets;
    const y = grid.yOf(cell);
    const x = cell - y * grid.width;
    const marks = side.state(cell).marks;
    let count: i32;
    if (grid.layout == Layout.Four) count = listJumpsWithFourMoves(this, x, y, marks);
    else if (cutsCorners(grid)) count = listJumpsCuttingCorners(this, x, y, marks);
    else count = listJumpsWithEightMoves(this, x, y, marks);
    const straightCost = <f64>grid.leastCost;
    const diagonalCost = grid.layout == Layout.Eight ? straightCost * grid.lengths[1] : straightCost;

    // With no branch in this loop, the records are fetched side by side.
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const jump = jumps()[i];
      const state = side.state(landingOf(jump, cell, offsets));
      jumps()[kept] = jump;
      kept += <i32>(costAfter(jump, cost, diagonalCost, straightCost) < <f64>state.gCost);
    }
    for (let i = 0, prefetched = this.usesLandmarks ? kept : 0; i < prefetched; i++) {
      side.prefetchSum = this.alt.prefetch(landingOf(jumps()[i], cell, offsets));
    }
    for (let i = 0; i < kept; i++) {
      const jump = jumps()[i];
      const toX = x + jump.diagonalSteps * stepX(jump.diagonal) + jump.straightSteps * stepX(jump.direction);
      const toY = y + jump.diagonalSteps * stepY(jump.diagonal) + jump.straightSteps * stepY(jump.direction);
      const to = grid.cellAt(toX, toY);
      const total = costAfter(jump, cost, diagonalCost, straightCost);
      if (!side.relax(to, cell, total)) continue;
      side.state(to).marks |= arrivalMarks(jump.direction);
      side.pushOrTie(to, total + this.heuristicAt(side, toX, toY));
    }
  }

  @inline extractPath(): bool {
    return fillJumps(this);
  }
}
