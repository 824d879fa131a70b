// The buffer's default and its limits. Time and memory grow with the length of the lines, measured in buffers.
import { checkFiniteAmount } from "../../base/checks.js";
import { invalid, WayfareError } from "../../base/errors.js";
import type { Surface } from "../../records/field-facts.js";
import type { Reached } from "./reached.js";

const STREET_METRES = 75;
/** Just over half a cell's diagonal, which leaves no gap between four cells. */
const SHARE_OF_EDGE = 0.75;
/** The most length of lines, in buffers: at all, and before the default on a graph grows. */
const MAX_LENGTH = 10_000_000;
const MAX_DEFAULT_LENGTH = 2_000_000;
/** Rounding could make rings cross if the buffer were a smaller share of the coordinates. */
const LEAST_SHARE = 1e-8;
const LEAST_METRES = 0.1;
const MOST_METRES = 1_000_000;

export function checkBuffer(buffer: number | undefined): number | undefined {
  if (buffer === undefined) return undefined;
  if (!(buffer > 0)) throw invalid("buffer", "a number above 0", buffer);
  return checkFiniteAmount(buffer, "buffer");
}

export function tooDetailed(problem: string, wanted = "a larger buffer"): WayfareError {
  return new WayfareError("limit", problem, { option: "buffer", advice: `give ${wanted}` });
}

/** 0 if there are no lines. The lines of one edge come one after another. */
function meanEdgeLength({ lines, space }: Reached): number {
  let [length, count] = [0, 0];
  lines.forEach(({ edge, from, to }, i) => {
    length += space.distance(from, to);
    if (edge !== lines[i - 1]?.edge) count++;
  });
  return count && length / count;
}

/** The diagonal of the lines' bounding box. */
function extentOf({ lines }: Reached): number {
  let [left, right, bottom, top] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const { from, to } of lines) {
    [left, right] = [Math.min(left, from.x, to.x), Math.max(right, from.x, to.x)];
    [bottom, top] = [Math.min(bottom, from.y, to.y), Math.max(top, from.y, to.y)];
  }
  return Math.hypot(right - left, top - bottom);
}

function defaultOf(surface: Surface, reached: Reached): number {
  if (surface === "grid") return SHARE_OF_EDGE;
  const edge = meanEdgeLength(reached);
  const wanted =
    surface === "globe"
      ? Math.max(STREET_METRES, edge / 20)
      : Math.min(SHARE_OF_EDGE * edge, extentOf(reached) / 10) || SHARE_OF_EDGE;
  return Math.max(wanted, reached.length / MAX_DEFAULT_LENGTH);
}

export function bufferOf(given: number | undefined, surface: Surface, reached: Reached): number {
  const finest = surface === "globe" ? LEAST_METRES : Math.max(reached.magnitude, 1e-100) * LEAST_SHARE;
  const least = Math.max(finest, reached.length / MAX_LENGTH);
  const most = surface === "globe" ? MOST_METRES : Infinity;
  if (given === undefined) return Math.min(Math.max(defaultOf(surface, reached), least), most);
  if (given > most) throw invalid("buffer", `at most ${most} metres`, given);
  if (given < least) {
    throw tooDetailed(
      `A buffer of ${given} is too small for this field`,
      `${Number((1.1 * least).toPrecision(2))} or more`,
    );
  }
  return given;
}
