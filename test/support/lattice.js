// The geometry of square and hexagonal cells. Hexes are worked out from where their centres lie.
const SQUARE_STEPS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
].map(([x, y], heading) => ({ x, y, heading }));
const STRAIGHT_STEPS = SQUARE_STEPS.slice(0, 4);
const ROW_GAP = Math.sqrt(3) / 2;

export const isHex = (moves) => typeof moves === "string";

/** The centre of a hex, with neighbours 1 apart. Layouts of columns are mirrored to lie in rows. */
export function centreOf(moves, { x, y }) {
  const [along, row] = moves.endsWith("r") ? [x, y] : [y, x];
  const shifted = (row & 1) === (moves.includes("odd") ? 1 : 0);
  return { x: along + (shifted ? 0.5 : 0), y: row * ROW_GAP };
}

/** The steps from a cell to its neighbours, as `{ x, y, heading }`. Steps in one direction share a heading. */
export function stepsAround(moves, cell) {
  if (!isHex(moves)) return moves === 4 ? STRAIGHT_STEPS : SQUARE_STEPS;
  const here = centreOf(moves, cell);
  return SQUARE_STEPS.flatMap(({ x, y }) => {
    const there = centreOf(moves, { x: cell.x + x, y: cell.y + y });
    const [dx, dy] = [there.x - here.x, there.y - here.y];
    return Math.hypot(dx, dy) < 1.1
      ? [{ x, y, heading: (Math.round((Math.atan2(dy, dx) * 3) / Math.PI) + 6) % 6 }]
      : [];
  });
}

/** The heading of a step from a cell; on hexes, from the next row or column if this one has no such step. */
export function headingOf(moves, cell, { x, y }) {
  const steps = [...stepsAround(moves, cell), ...stepsAround(moves, { x: cell.x + 1, y: cell.y + 1 })];
  return steps.find((step) => step.x === x && step.y === y).heading;
}

/** The straight line between two cells; on hexes, the number of steps. */
export function distanceBetween(moves, a, b) {
  if (!isHex(moves)) return Math.hypot(b.x - a.x, b.y - a.y);
  const [start, end] = [centreOf(moves, a), centreOf(moves, b)];
  const rows = Math.round(Math.abs(end.y - start.y) / ROW_GAP);
  return rows + Math.max(0, Math.abs(end.x - start.x) - rows / 2);
}
