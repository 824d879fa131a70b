// Jump point search (Harabor and Grastien, 2011 and 2014) on square cells of any costs, after Carlson et al. (2023).
//
// It follows canonical paths. At each cell of a diagonal jump two straight jumps branch off, and only what they find
// enters the heap, with the diagonal's origin as its parent. Jumps stop early far from the target, so a short query
// stays short.
//
// Every jump stops at an irregular cell, so all the cells that it enters cost the same. From an irregular cell the
// search steps to other irregular cells, and jumps into regular ones.
//
// It is exact because a step is pruned only if its cell has a cheaper path, or an equally cheap one that ends in a
// straight step. That holds whichever of several equally cheap paths has reached the cell before.
import { Frontier } from "../search/frontier";
import { Values } from "../search/values";
import { Plane } from "./bitmap";
import { arrivalMarks, canonicalSuccessors, successorsForcedByCost } from "./canonical";
import { stepX, stepY } from "./directions";
import { Layout } from "./grid";
import { fillJumps } from "./jump-path";
import { beats, CAUTIOUS, costsOfHalf, knownOfHalf, maskOfHalves, rowOffset } from "./neighbors";
import { GridSpace } from "./spaces";
import { Jump, jumps, listJumps } from "./successors";

/**
 * A step that costs no more than this share of the path so far may be lost to rounding, so nothing is pruned for it.
 */
const NEGLIGIBLE_SHARE: f64 = 4 * <f64>f32.EPSILON;

const ENTRY_COSTS = memory.data(32, 16);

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
    const filter = this.filter;
    const layer = filter.layer;
    const y = grid.yOf(cell);
    const x = cell - y * grid.width;
    const rate = filter.quickEntryCost(cell);
    const isPrecise = rate > cost * NEGLIGIBLE_SHARE;
    const isIrregular = layer.irregularCount > 0 && layer.bitmap.has(Plane.Irregular, x, y);
    if (isIrregular || !isPrecise || (filter.allowsBlockedStart && !layer.isOpen(x, y))) {
      this.expandIrregular(side, x, y, cost, isPrecise ? <f32>rate : NaN);
    } else {
      this.jump(side, x, y, cost, rate, canonicalSuccessors(grid, layer.openAround(x, y), side.state(cell).marks), 0);
    }
  }

  /** Jumps in some directions, into cells that cost `rate`, and relaxes where the jumps land. */
  private jump(side: Frontier, x: i32, y: i32, cost: f64, rate: f64, directions: u32, dominated: u32): void {
    const grid = this.grid;
    const offsets = grid.offsets;
    const cell = grid.cellAt(x, y);
    const count = listJumps(this, x, y, directions, dominated);
    const diagonalCost = grid.layout == Layout.Eight ? rate * grid.lengths[1] : rate;

    // With no branch in this loop, the records are fetched side by side.
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const jump = jumps()[i];
      const known = <f64>side.state(landingOf(jump, cell, offsets)).gCost;
      jumps()[kept] = jump;
      kept += <i32>(costAfter(jump, cost, diagonalCost, rate) < known * this.leniency);
    }
    for (let i = 0, prefetched = this.usesLandmarks ? kept : 0; i < prefetched; i++) {
      side.prefetchSum = this.alt.prefetch(landingOf(jumps()[i], cell, offsets));
    }
    for (let i = 0; i < kept; i++) {
      const jump = jumps()[i];
      const toX = x + jump.diagonalSteps * stepX(jump.diagonal) + jump.straightSteps * stepX(jump.direction);
      const toY = y + jump.diagonalSteps * stepY(jump.diagonal) + jump.straightSteps * stepY(jump.direction);
      const to = grid.cellAt(toX, toY);
      const total = costAfter(jump, cost, diagonalCost, rate);
      if (!side.relax(to, cell, total)) continue;
      side.state(to).marks |= arrivalMarks(jump.direction);
      side.pushOrTie(to, total + this.heuristicAt(side, toX, toY));
    }
  }

  /** `rate` is the cell's own cost, or NaN to prune nothing. */
  private expandIrregular(side: Frontier, x: i32, y: i32, cost: f64, rate: f32): void {
    const grid = this.grid;
    const filter = this.filter;
    const layer = filter.layer;
    const cell = grid.cellAt(x, y);
    const below = rowOffset(grid, y, 1);
    const above = rowOffset(grid, y, -1);
    const open = filter.openAround(x, y);
    let firstCosts = costsOfHalf(grid, cell, 1, below);
    let secondCosts = costsOfHalf(grid, cell, -1, above);
    if (filter.hasFactors) {
      const costs = changetype<Values<f32>>(ENTRY_COSTS);
      for (let rest = open; rest; rest &= rest - 1) {
        costs[ctz(rest)] = <f32>filter.entryCost(cell + grid.offsets[ctz(rest)]);
      }
      firstCosts = costs.vector(0);
      secondCosts = costs.vector(4);
    }

    let successors = layer.unbarred(cell, canonicalSuccessors(grid, open, 0), false);
    if (!isNaN(rate) && !(layer.barred.exists && layer.isNearBarred(x, y))) {
      const own = f32x4.splat(rate);
      const higher = maskOfHalves(f32x4.gt(firstCosts, own), f32x4.gt(secondCosts, own));
      const lower = maskOfHalves(f32x4.lt(firstCosts, own), f32x4.lt(secondCosts, own));
      const marks = side.state(cell).marks;
      successors &= canonicalSuccessors(grid, open, marks) | successorsForcedByCost(grid, marks, higher & open, lower);
    }

    const soFar = f32x4.splat(<f32>cost);
    const cautious = f32x4.splat(CAUTIOUS);
    const firstOffers = f32x4.mul(f32x4.add(soFar, f32x4.mul(firstCosts, grid.fourLengths)), cautious);
    const secondOffers = f32x4.mul(f32x4.add(soFar, f32x4.mul(secondCosts, grid.fourLengths)), cautious);
    const worthwhile = maskOfHalves(
      beats(firstOffers, knownOfHalf(side, cell, 1, below)),
      beats(secondOffers, knownOfHalf(side, cell, -1, above)),
    );
    const irregular = layer.bitmap.around(Plane.Irregular, x, y);
    const negligible = f32x4.splat(<f32>(cost * NEGLIGIBLE_SHARE));
    const steps = irregular | maskOfHalves(f32x4.le(firstCosts, negligible), f32x4.le(secondCosts, negligible));
    successors &= worthwhile;
    for (let rest = successors & steps; rest; rest &= rest - 1) {
      const direction = <i32>ctz(rest);
      const next = cell + grid.offsets[direction];
      const total = cost + grid.lengths[direction] * filter.entryCost(next);
      if (!side.relax(next, cell, total)) continue;
      side.state(next).marks |= arrivalMarks(direction);
      side.pushOrTie(next, total + this.heuristicAt(side, x + stepX(direction), y + stepY(direction)));
    }
    for (let rest = successors & ~steps; rest; rest &= rest - 1) {
      const direction = <i32>ctz(rest);
      const next = cell + grid.offsets[direction];
      const nextRate = filter.entryCost(next);
      const total = cost + grid.lengths[direction] * nextRate;
      if (!side.improves(side.state(next), total)) continue;
      this.jump(side, x, y, cost, nextRate, 1 << direction, ~worthwhile);
      // The cell that a jump leaves through gets a record too, which keeps its other neighbours from jumping again.
      if (side.relax(next, cell, total)) side.state(next).marks |= arrivalMarks(direction);
    }
    if (grid.links.openCount) this.relaxLinks(cell, cost);
  }

  @inline extractPath(): bool {
    return fillJumps(this);
  }
}
