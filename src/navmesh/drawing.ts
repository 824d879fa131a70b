// The triangles of a mesh as it is now.
import * as kernel from "../kernel/generated/bindings.js";
import { TRIANGLE_SLOTS } from "../kernel/generated/bindings.js";
import { fromPlan } from "./axes.js";
import { areaOf, clipped } from "./plane.js";
import type { MeshStore } from "./store.js";
import type { MeshGeometry } from "./types.js";

/** `isCut` says whether an obstacle lies on a base polygon. */
export function trianglesOf(store: MeshStore, isCut: (base: number) => boolean): MeshGeometry {
  const { heights } = store.blueprint;
  const [positions, indices]: number[][] = [[], []];
  function addConvex(ring: ArrayLike<number>, heightAt: (i: number) => number): void {
    const first = positions.length / 3;
    for (let i = 0; i < ring.length / 2; i++) {
      const { x, y, z = 0 } = fromPlan(ring[2 * i], ring[2 * i + 1], heightAt(i), store.up);
      positions.push(x, y, z);
    }
    // Ears are cut off at sharp vertices, so that those on a straight edge stay in use and leave no cracks.
    const left = Array.from({ length: ring.length / 2 }, (_, i) => i);
    const areaAt = (corners: number[]): number => areaOf(corners.flatMap((i) => [ring[2 * i], ring[2 * i + 1]]));
    const least = 1e-12 * areaOf(ring);
    for (let at = 0, tries = 0; left.length >= 3 && tries < left.length; at = (at + 1) % left.length, tries++) {
      const ear = [left.at(at - 1)!, left[at], left[(at + 1) % left.length]];
      if (areaAt(ear) <= least || (left.length > 3 && areaAt(left.filter((_, i) => i !== at)) <= least)) continue;
      indices.push(...ear.map((i) => first + i));
      left.splice(at, 1);
      tries = -1;
    }
  }

  for (let base = 0; base < store.baseCount; base++) {
    const pieces = store.piecesOf(base).map((polygon) => store.ringOf(polygon));
    if (typeof heights !== "object") {
      for (const ring of pieces) addConvex(ring, () => heights ?? 0);
      continue;
    }
    for (let index = heights.starts[base]; index < heights.starts[base + 1]; index++) {
      const triangle = heights.triangles.subarray(TRIANGLE_SLOTS * index, TRIANGLE_SLOTS * (index + 1));
      const whole = [...triangle.filter((_, i) => i % 3 < 2)];
      if (!isCut(base)) addConvex(whole, (i) => triangle[3 * i + 2]);
      for (const part of isCut(base) ? pieces.map((ring) => clipped(whole, ring)) : [])
        if (areaOf(part) > 1e-9 * areaOf(whole))
          addConvex(part, (i) => kernel.heightAt(store.surface, base, part[2 * i], part[2 * i + 1]));
    }
  }
  return { positions: new Float32Array(positions), indices: new Uint32Array(indices) };
}
