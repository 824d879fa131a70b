// The canonical ordering of paths (Harabor and Grastien, 2011; Sturtevant and Rabin, 2016). Where all open squares cost
// the same, some cheapest path to every cell sweeps first and runs straight after. A sweep is a diagonal, or with four
// moves a vertical. So only a few neighbours of a cell are worth a look.
import { ARRIVAL_SHIFT } from "../search/state";
import { Values } from "../values";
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

/** The ring of directions worth following, legal or not, from a cell among `open` that was entered in `direction`. */
function workOutOnward(grid: Grid, open: u32, direction: i32): u32 {
  // Seen from the traveller: bit 0 is ahead, 2 right, 4 behind and 6 left.
  const seen = turn(open, -direction);
  let swept: u32 = 0x83;
  let run: u32 = 1;
  if (cutsCorners(grid)) {
    swept |= ((~seen & 0x08) >>> 1) | ((~seen & 0x20) << 1);
    run |= ((~seen & 0x04) >>> 1) | ((~seen & 0x40) << 1);
  } else {
    run |= select<u32>(0x06, 0, (seen & 0x0c) == 0x04) | select<u32>(0xc0, 0, (seen & 0x60) == 0x40);
  }
  const ring =
    grid.layout == Layout.Four ? select<u32>(0x45, run, direction & 2) : select<u32>(swept, run, direction & 1);
  return turn(ring, direction);
}

/** For a source and each direction of arrival, a byte for each ring of open cells. */
const TABLE_BYTES = 9 * 256;

/** Points a grid at the table for its moves and corners. There are four, each filled in when it is first needed. */
export function findOnwardTable(grid: Grid): void {
  const tables = changetype<Values<u8>>(memory.data(4 * TABLE_BYTES));
  const table = tables.from(TABLE_BYTES * (grid.layout == Layout.Eight ? 1 + grid.corners : 0));
  grid.onward = table;
  if (grid.isHex || table[255]) return;
  for (let index = 0; index < TABLE_BYTES; index++) {
    const open = index & 255;
    const wanted = index < 256 ? 0xff : workOutOnward(grid, open, (index >> 8) - 1);
    table[index] = <u8>(wanted & grid.movesAmong(0, 0, open));
  }
}

/** The ring of legal steps worth taking from a cell among `open` that has these marks. */
@inline export function onward(grid: Grid, open: u32, marks: u32): u32 {
  return grid.onward[((marks >>> (ARRIVAL_SHIFT - 8)) & 0xf00) | open];
}
