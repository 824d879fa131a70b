// Straight lines over a grid's network, by plain geometry.
import { WALLS_ALLOWED } from "./grid-model.js";
import { centreOf, stepsAround } from "./lattice.js";

function canStep({ model, stepsFrom }, from, to) {
  if (!model.contains(from.x, from.y) || !model.contains(to.x, to.y)) return false;
  return stepsFrom(model.nodeOf(from)).some((move) => move.to === model.nodeOf(to) && move.heading !== undefined);
}

/** With four moves there is no diagonal step, so each blocked way round a corner counts as a wall beside it. */
function canPass(network, from, to) {
  const { model, fits } = network;
  if (model.moves === 8 || from.x === to.x || from.y === to.y) return canStep(network, from, to);
  const sides = [
    { x: from.x, y: to.y },
    { x: to.x, y: from.y },
  ];
  const blocked = sides.filter((side) => !canStep(network, from, side) || !canStep(network, side, to));
  return fits(to.x, to.y) && blocked.length <= WALLS_ALLOWED[model.corners];
}

/** On square cells: the integral of the cell cost along a line; Infinity if it is blocked. */
export function costOfLine(network, a, b) {
  if (!network.canStart(network.model.nodeOf(a))) return Infinity;
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const crossings = (span) => Array.from({ length: Math.abs(span) }, (_, i) => (i + 0.5) / Math.abs(span));
  const cuts = [...new Set([0, 1, ...crossings(dx), ...crossings(dy)])].sort((s, t) => s - t);
  let [sum, last] = [0, a];
  for (let i = 1; i < cuts.length; i++) {
    const middle = (cuts[i - 1] + cuts[i]) / 2;
    const cell = { x: Math.round(a.x + dx * middle), y: Math.round(a.y + dy * middle) };
    if (i > 1 && !canPass(network, last, cell)) return Infinity;
    sum += (cuts[i] - cuts[i - 1]) * network.rateAt(cell.x, cell.y);
    last = cell;
  }
  return sum * Math.hypot(dx, dy);
}

/** On hexes: whether the hexes nearest to a line can be walked, with the line moved a little to one side or the other. */
export function isHexLineOpen(network, a, b) {
  const { model } = network;
  const [start, end] = [centreOf(model.moves, a), centreOf(model.moves, b)];
  const count = model.straightLine(model.nodeOf(a), model.nodeOf(b));
  const isOpen = (nudge) => {
    for (let step = 1, cell = a; step <= count; step++) {
      const [dx, dy] = [end.x - start.x, end.y - start.y];
      const [x, y] = [start.x + (dx * step) / count - dy * nudge, start.y + (dy * step) / count + dx * nudge];
      const gapAt = (hex) => Math.hypot(centreOf(model.moves, hex).x - x, centreOf(model.moves, hex).y - y);
      const around = stepsAround(model.moves, cell).map((move) => ({ x: cell.x + move.x, y: cell.y + move.y }));
      const [next] = around.sort((one, other) => gapAt(one) - gapAt(other));
      if (!canStep(network, cell, next)) return false;
      cell = next;
    }
    return true;
  };
  return network.canStart(model.nodeOf(a)) && (isOpen(1e-7) || isOpen(-1e-7));
}
