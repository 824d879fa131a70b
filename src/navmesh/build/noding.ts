// Cuts segments wherever they cross or touch, so that they meet only at their ends.
import { WayfareError } from "../../base/errors.js";
import { cross } from "../plane.js";
import { forEachNearPair } from "./pairs.js";
import type { PointSet } from "./point-set.js";

export interface Segments {
  /** Two points for each. */
  ends: number[];
  /** Anything that its parts are to keep. */
  labels: number[];
}

/** A cut bends a segment by up to the tolerance, which may call for another. */
const MAX_ROUNDS = 12;

type Cut = { share: number; point: number };

/** Where two segments cross, as a share of each; `undefined` if they do not. */
function crossingOf(
  values: readonly number[],
  a: number,
  b: number,
  c: number,
  d: number,
): [number, number] | undefined {
  const sideOf = (from: number, to: number, point: number): number =>
    cross(
      values[2 * to] - values[2 * from],
      values[2 * to + 1] - values[2 * from + 1],
      values[2 * point] - values[2 * from],
      values[2 * point + 1] - values[2 * from + 1],
    );
  const [ofA, ofB] = [sideOf(c, d, a), sideOf(c, d, b)];
  if (ofA * ofB >= 0) return undefined;
  const [ofC, ofD] = [sideOf(a, b, c), sideOf(a, b, d)];
  return ofC * ofD < 0 ? [ofA / (ofA - ofB), ofC / (ofC - ofD)] : undefined;
}

function findCuts(points: PointSet, ends: readonly number[]): Map<number, Cut[]> {
  const { values } = points;
  const cuts = new Map<number, Cut[]>();
  const cut = (segment: number, share: number, point: number): boolean => {
    if (Number.isNaN(share) || point === ends[2 * segment] || point === ends[2 * segment + 1]) return false;
    if (!cuts.get(segment)?.push({ share, point })) cuts.set(segment, [{ share, point }]);
    return true;
  };
  forEachNearPair(points, ends, (i, j) => {
    const a = ends[2 * i];
    const b = ends[2 * i + 1];
    const c = ends[2 * j];
    const d = ends[2 * j + 1];
    const touchesFirst = +cut(i, points.shareOn(a, b, c), c) | +cut(i, points.shareOn(a, b, d), d);
    const touchesSecond = +cut(j, points.shareOn(c, d, a), a) | +cut(j, points.shareOn(c, d, b), b);
    if (touchesFirst || touchesSecond || a === c || a === d || b === c || b === d) return;
    const shares = crossingOf(values, a, b, c, d);
    if (!shares) return;
    // Along a segment that is level or upright, that coordinate is exact.
    const at = (axis: number): number =>
      values[2 * c + axis] === values[2 * d + axis]
        ? values[2 * c + axis]
        : values[2 * a + axis] + shares[0] * (values[2 * b + axis] - values[2 * a + axis]);
    const point = points.add(at(0), at(1));
    cut(i, shares[0], point);
    cut(j, shares[1], point);
  });
  return cuts;
}

export function noded(points: PointSet, segments: Segments): Segments {
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const { ends, labels } = segments;
    const cuts = findCuts(points, ends);
    if (cuts.size === 0) return segments;
    segments = { ends: [], labels: [] };
    for (let i = 0; i < labels.length; i++) {
      let from = ends[2 * i];
      for (const { point } of [...(cuts.get(i)?.sort((a, b) => a.share - b.share) ?? []), { point: ends[2 * i + 1] }]) {
        if (point === from) continue;
        segments.ends.push(from, (from = point));
        segments.labels.push(labels[i]);
      }
    }
  }
  throw new WayfareError("invalid-input", "Too many edges cross in nearly the same place to tell them apart");
}
