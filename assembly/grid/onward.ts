// The canonical ordering of paths (Harabor and Grastien, 2011; Sturtevant and Rabin, 2016). Where all open squares cost
// the same, some cheapest path to every cell sweeps first and runs straight after. A sweep is a diagonal, or with four
// moves a vertical. So only a few neighbours of a cell are worth a look.
import { ARRIVAL_SHIFT } from "../search/state";
import { DIAGONALS, turn } from "./directions";
import { Corners, Grid, Layout } from "./grid";

@inline export function sweepsOf(grid: Grid): u32 {
  return grid.layout == Layout.Eight ? DIAGONALS : 0x44;
}

@inline export function cutsCorners(grid: Grid): bool {
  return grid.layout == Layout.Eight && grid.corners != Corners.Never;
}

/** The marks that say in which direction a cell was entered. */
@inline export function arrivalMarks(direction: i32): u32 {
  return (direction + 1) << ARRIVAL_SHIFT;
}

/** That direction; -1 at a source. */
@inline export function arrivalOf(marks: u32): i32 {
  return ((<i32>(marks >>> ARRIVAL_SHIFT)) & 15) - 1;
}

/** The ring of directions worth following, legal or not, from a cell among `open` that was entered in `direction`. */
@inline export function onward(grid: Grid, open: u32, direction: i32, cut: bool): u32 {
  // Seen from the traveller: bit 0 is ahead, 2 right, 4 behind and 6 left.
  const seen = turn(open, -direction);
  let swept: u32 = 0x83;
  let run: u32 = 1;
  if (cut) {
    swept |= ((~seen & 0x08) >>> 1) | ((~seen & 0x20) << 1);
    run |= ((~seen & 0x04) >>> 1) | ((~seen & 0x40) << 1);
  } else {
    run |= select<u32>(0x06, 0, (seen & 0x0c) == 0x04) | select<u32>(0xc0, 0, (seen & 0x60) == 0x40);
  }
  const ring =
    grid.layout == Layout.Four ? select<u32>(0x45, run, direction & 2) : select<u32>(swept, run, direction & 1);
  return turn(ring, direction);
}
