// Plain checks of MultiPolygons, which share nothing with the code that makes them.
import assert from "node:assert/strict";

const edgesOf = (ring) => ring.slice(1).map((to, i) => ({ from: ring[i], to, ring, i }));
const turn = (a, b, c) => Math.sign((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]));
const isBetween = (a, b, c) => Math.min(a, b) <= c && c <= Math.max(a, b);
const liesOn = ({ from, to }, at) =>
  isBetween(from[0], to[0], at[0]) && isBetween(from[1], to[1], at[1]) && turn(from, to, at) === 0;
const straddles = (a, b) => turn(a.from, a.to, b.from) * turn(a.from, a.to, b.to) < 0;
const crosses = (a, b) => straddles(a, b) && straddles(b, a);

/** Positive if the ring runs counterclockwise. */
export function areaOf(ring) {
  return edgesOf(ring).reduce(
    (sum, { from, to }) => sum + ((from[0] - to[0]) * (from[1] + to[1] - 2 * ring[0][1])) / 2,
    0,
  );
}

/** 1 inside the ring, 0 on it, and -1 outside. */
function sideOf(ring, at) {
  let side = -1;
  for (let i = 1; i < ring.length; i++) {
    const [from, to] = [ring[i - 1], ring[i]];
    if (!isBetween(from[1], to[1], at[1])) continue;
    if (liesOn({ from, to }, at)) return 0;
    if (from[1] > at[1] !== to[1] > at[1] && turn(from, to, at) === Math.sign(to[1] - from[1])) side = -side;
  }
  return side;
}

const polygonCovers = ([shell, ...holes], at) => sideOf(shell, at) >= 0 && holes.every((hole) => sideOf(hole, at) <= 0);
export const covers = (polygons, at) => polygons.some((polygon) => polygonCovers(polygon, at));

/** Visits the pairs of edges whose ranges of x overlap. */
function forEachPair(rings, visit) {
  const edges = rings.flatMap(edgesOf).map((edge) => Object.assign(edge, { left: Math.min(edge.from[0], edge.to[0]) }));
  edges.sort((a, b) => a.left - b.left);
  edges.forEach((a, i) => {
    const right = Math.max(a.from[0], a.to[0]);
    for (let j = i + 1; j < edges.length && edges[j].left <= right; j++) visit(a, edges[j]);
  });
}

/** Stricter than OGC's rules, which let rings touch at a point. */
export function assertValid(polygons) {
  for (const polygon of polygons) {
    const [shell, ...holes] = polygon;
    for (const ring of polygon) {
      assert(ring.length >= 4 && ring.flat().every(Number.isFinite), "a ring is degenerate");
      assert.deepEqual(ring.at(-1), ring[0]);
      assert.equal(Math.sign(areaOf(ring)), ring === shell ? 1 : -1, "a ring runs the wrong way");
    }
    for (const hole of holes) {
      assert(polygonCovers([shell, ...holes.filter((other) => other !== hole)], hole[0]), "a hole is out of place");
    }
    assert(
      !covers(
        polygons.filter((other) => other !== polygon),
        shell[0],
      ),
      "polygons overlap",
    );
  }
  forEachPair(polygons.flat(), (a, b) => {
    const touches = [liesOn(a, b.from), liesOn(a, b.to), liesOn(b, a.from), liesOn(b, a.to)].filter(Boolean).length;
    const areNeighbours = a.ring === b.ring && [1, a.ring.length - 2].includes(Math.abs(a.i - b.i));
    assert(!crosses(a, b) && touches === (areNeighbours ? 2 : 0), "rings cross or touch");
  });
}

export function assertWithin(inner, outer) {
  forEachPair([...inner, ...outer].flat(), (a, b) => assert(!crosses(a, b), "bands cross"));
  for (const [shell] of inner) assert(covers(outer, shell[0]), "a band lies outside the next");
  for (const hole of outer.flatMap((polygon) => polygon.slice(1)))
    assert(!covers(inner, hole[0]), "a band covers a hole");
}
