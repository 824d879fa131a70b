// Jump point search (Harabor and Grastien, 2011 and 2014), for one target on square cells that all cost the same.
//
// It follows the paths that `onward` allows. At each cell of a sweep two straight scans branch off, and only what they
// find enters the heap, with the sweep's origin as its parent. Scans and sweeps stop early far from the target, so a
// short query stays short.
import { Frontier } from "../search/frontier";
import { Guide } from "../search/search";
import { Values } from "../values";
import { stepX, stepY } from "./directions";
import { Layout } from "./grid";
import { arrivalMarks, cutsCorners } from "./onward";
import { boundAt, GridSpace } from "./spaces";
import { jumps, listCuttingJumps, listPlainJumps } from "./sweeps";

@inline function landingOf(jump: i32, cell: i32, offsets: Values<i32>): i32 {
  return cell + ((jump >> 6) & 511) * offsets[(jump >> 3) & 7] + (jump >> 15) * offsets[jump & 7];
}

@unmanaged
@final
export class Jumps extends GridSpace {
  @inline expand(side: Frontier, cell: i32, cost: f64): void {
    const grid = this.grid;
    const offsets = grid.offsets;
    const rate = <f64>grid.leastCost;
    const y = <i32>(<u32>cell / <u32>grid.width);
    const x = cell - y * grid.width;
    const marks = side.state(cell).marks;
    const count = cutsCorners(grid) ? listCuttingJumps(this, x, y, marks) : listPlainJumps(this, x, y, marks);
    const sweepRate = grid.layout == Layout.Eight ? rate * grid.lengths[1] : rate;

    // With no branch in this loop, the records are fetched side by side.
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const jump = jumps()[i];
      const steps = (jump >> 6) & 511;
      const distance = jump >> 15;
      const state = side.state(landingOf(jump, cell, offsets));
      jumps()[kept] = jump;
      kept += <i32>(cost + <f64>steps * sweepRate + <f64>distance * rate < <f64>state.gCost);
    }
    for (let i = 0, guided = this.guide == Guide.Landmarks ? kept : 0; i < guided; i++) {
      side.warmth = load<i32>(this.landmarks.costsOf(landingOf(jumps()[i], cell, offsets), false));
    }
    for (let i = 0; i < kept; i++) {
      const jump = jumps()[i];
      const steps = (jump >> 6) & 511;
      const distance = jump >> 15;
      const swept = (jump >> 3) & 7;
      const direction = jump & 7;
      const toX = x + steps * stepX(swept) + distance * stepX(direction);
      const toY = y + steps * stepY(swept) + distance * stepY(direction);
      const to = toY * grid.width + toX;
      const total = cost + <f64>steps * sweepRate + <f64>distance * rate;
      if (!side.relax(to, cell, total)) continue;
      side.state(to).marks |= arrivalMarks(direction);
      side.pushOrTie(to, total + boundAt(this, side, toX, toY));
    }
  }
}
