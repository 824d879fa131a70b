import assert from "node:assert/strict";
import { describe, expect, it } from "vitest";
import { Graph, Grid, PathQueue } from "wayfare";
import { toIsochrones } from "wayfare/formats";
import { createPool } from "wayfare/workers";
import { diceFrom, property, randomFrom, seeds } from "../support/property.js";
import { expectRefusal } from "../support/refusal.js";
import { areaOf, assertValid, assertWithin, covers } from "./polygons.js";

const RADIUS = 6_371_008.8;
const DEGREE = Math.PI / 180;
const bandsOf = (...args) => toIsochrones(...args).features.map(({ geometry }) => geometry.coordinates);
const mix = (a, b, share) => a.map((value, axis) => value + share * (b[axis] - value));
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

// The checks work with vectors in space. Over a few kilometres, a chord is as good as an arc.
const PLANE = { vectorOf: ({ x, y }) => [x, y, 0], positionOf: ([x, y]) => [x, y] };
const GLOBE = {
  vectorOf: ({ x, y }) =>
    [Math.cos(x * DEGREE), Math.sin(x * DEGREE), Math.tan(y * DEGREE)].map((v) => v * RADIUS * Math.cos(y * DEGREE)),
  positionOf: ([x, y, z]) => [Math.atan2(y, x) / DEGREE, Math.atan2(z, Math.hypot(x, y)) / DEGREE],
};

function distanceTo([a, b], at) {
  const along = a.reduce((sum, value, axis) => sum + (at[axis] - value) * (b[axis] - value), 0) / apart(a, b) ** 2;
  return apart(mix(a, b, Math.min(Math.max(along || 0, 0), 1)), at);
}

/** Checks every promise about some isochrones. `ends` are the points of the field's ends, which cost nothing. */
function check({ vectorOf, positionOf }, field, ends, costs, buffer, random) {
  const bands = bandsOf(field, costs, { buffer });
  bands.forEach((polygons, band) => {
    const cost = costs[band];
    assertValid(polygons);
    bands.forEach((other, i) => costs[i] > cost && assertWithin(polygons, other));
    const stretches = ends.map((end) => [vectorOf(end), vectorOf(end)]);
    for (const { from, to, fromCost, toCost } of field.lines.filter((line) => line.fromCost <= cost)) {
      const share = toCost <= cost ? 1 : (cost - fromCost) / (toCost - fromCost);
      stretches.push([vectorOf(from), mix(vectorOf(from), vectorOf(to), share)]);
    }
    const gapAt = (at) => Math.min(...stretches.map((stretch) => distanceTo(stretch, at))) / buffer;
    for (const [a, b] of stretches) {
      for (const share of [0, random(), 1]) assert(covers(polygons, positionOf(mix(a, b, share))), "a line is outside");
    }
    for (let i = 0; i < 40; i++) {
      const near = mix(...stretches[i % stretches.length], random()).map((v) => v + 4 * buffer * (random() - 0.5));
      const [x, y] = positionOf(near);
      const gap = gapAt(vectorOf({ x, y }));
      if (gap < 0.8 || gap > 1.4) assert.equal(covers(polygons, [x, y]), gap < 1, `${gap} buffers away`);
    }
  });
  return bands;
}

/** Random streets, with some bends, and a field from a node and from a point on an edge. */
function checkStreets(surface, seed, pointAt, buffer) {
  const { below, chance, list, pick } = diceFrom(seed);
  const random = randomFrom(seed + 1);
  const points = list(2, 10, () => pointAt(random));
  const edges = list(1, 14, () => ({
    from: below(points.length),
    to: below(points.length),
    cost: pick([0, 1, 2.5, 7]),
    shape: list(0, 1, () => pointAt(random)),
  }));
  const graph = Graph.fromEdges(edges, { nodes: points, geographic: surface === GLOBE, directed: chance(0.5) });
  const ends = chance(0.5) ? [0] : [0, { edge: 0, fraction: random() }];
  const maxCost = pick([Infinity, 4]);
  const field = graph[pick(["fieldFrom", "fieldTo"])](ends, { maxCost });
  const costs = list(1, 3, () => pick([0, 1, 4 * random(), 4 * random(), maxCost]));
  return check(surface, field, [points[0]], costs, buffer, random);
}

/** A square ring road, 100 a side, with nodes at its corners. */
function ringRoad(options) {
  const [x, y] = [
    [0, 100, 100, 0],
    [0, 0, 100, 100],
  ];
  return new Graph({ nodeCount: 4, x, y, from: [0, 1, 2, 3], to: [1, 2, 3, 0], ...options });
}

describe("isochrones are valid, nested, and hold just what is reached", () => {
  property("on planar graphs of any scale", seeds, 25, (seed) => {
    const { pick } = diceFrom(~seed);
    const [scale, shift] = [pick([1e-6, 1, 1e9]), pick([0, -20, 1e6])];
    // Whole coordinates put lattice points at exactly the buffer's distance.
    const round = pick([Math.round, Number]);
    const pointAt = (random) => ({ x: scale * (shift + round(40 * random())), y: scale * round(40 * random() - 20) });
    checkStreets(PLANE, seed, pointAt, scale * pick([1, 2, 5]));
  });

  property("at any latitude, and across longitude 180 and the poles", seeds, 30, (seed) => {
    const { pick } = diceFrom(~seed);
    const centre = GLOBE.vectorOf({ x: pick([0, 24, 180, 180]), y: pick([0, -45, 80, 89.99, 90, -90]) });
    const pointAt = (random) => {
      const [x, y] = GLOBE.positionOf(centre.map((value) => value + 1500 * (random() - 0.5)));
      return { x: x < 0 && seed % 2 ? x + 360 : x, y };
    };
    const positions = checkStreets(GLOBE, seed, pointAt, pick([50, 120])).flat(3);
    assert(positions.every(([x, y]) => Math.abs(x) <= 180 && Math.abs(y) <= 90));
  });

  property("on grids", seeds, 20, (seed) => {
    const { list, pick } = diceFrom(seed);
    const rows = list(8, 8, () => list(20, 20, () => pick([..."....#3"])).join(""));
    const grid = Grid.fromText(rows.join("\n"), { moves: pick([4, 8, "hex-odd-r", "hex-even-q"]) });
    grid.setCost(14, 3, 1);
    const field = grid[pick(["fieldFrom", "fieldTo"])]({ x: 14, y: 3 });
    const costs = list(1, 3, () => pick([0, 2, 5.5, 9, Infinity]));
    check(PLANE, field, [{ x: 14, y: 3 }], costs, pick([0.3, 0.5, 0.75, 2]), randomFrom(seed));
  });

  it("with many bands that are nearly the same", () => {
    const bands = bandsOf(
      ringRoad().fieldFrom(0),
      Array.from({ length: 40 }, (_, i) => 150 + i / 1000),
      { buffer: 9 },
    );
    bands.slice(1).forEach((band, i) => assertWithin(bands[i], band));
  });
});

it("leaves a hole inside a ring road, with an island in it that has its own hole", () => {
  const corners = [100, 50].flatMap((r) => [
    [-r, -r],
    [r, -r],
    [r, r],
    [-r, r],
  ]);
  const edges = corners.map((_, from) => ({ from, to: from % 4 === 3 ? from - 3 : from + 1 }));
  const graph = Graph.fromEdges(edges, { nodes: corners.map(([x, y]) => ({ x, y })) });
  const [open, closed] = bandsOf(graph.fieldFrom([0, 4]), [100, Infinity], { buffer: 2 });
  expect(open.map((polygon) => polygon.length)).toEqual([1, 1]);
  assertValid(closed);
  const sides = closed.map((polygon) => polygon.map((ring) => Math.round(Math.sqrt(Math.abs(areaOf(ring))))));
  expect(sides.sort((a, b) => a[0] - b[0])).toEqual([
    [104, 96],
    [204, 196],
  ]);
});

it("draws a long straight road with few points", () => {
  const graph = new Graph({ nodeCount: 2, x: [0, 9000], y: [0, 7000], from: [0], to: [1] });
  const [[[ring]]] = bandsOf(graph.fieldFrom(0), [Infinity], { buffer: 2 });
  // Each side passes 16,000 cells of the lattice.
  expect(ring.length).toBeLessThan(8000);
  expect(areaOf(ring) / (4 * Math.hypot(9000, 7000))).toBeCloseTo(1, 2);
});

it.each([
  ["a great circle", [-74, 139], [41, 36], [-145.5, 69.6], [-147, 38]],
  ["a meridian between opposite points", [0, 180], [0, 0], [0, 45], [90, 0]],
])("follows %s", (_, x, y, inside, outside) => {
  const graph = new Graph({ nodeCount: 2, x, y, from: [0], to: [1], geographic: true });
  const [polygons] = bandsOf(graph.fieldFrom(0), [Infinity]);
  assertValid(polygons);
  expect([covers(polygons, inside), covers(polygons, outside)]).toEqual([true, false]);
});

it("holds the ends that are open, from their own cost on", () => {
  const ends = [0, { at: 4, cost: 5 }, 6];
  const bands = bandsOf(Grid.fromText(".###.##").fieldFrom(ends), [0, 5]);
  expect(bands.map((band) => [0, 4, 6].filter((x) => covers(band, [x, 0])))).toEqual([[0], [0, 4]]);
  expect(bandsOf(Grid.fromText("#.").fieldFrom(0), [1])).toEqual([[]]);
  const [dot] = bandsOf(ringRoad().fieldTo({ x: 30, y: -9 }, { maxCost: 0 }), [0]);
  expect([covers(dot, [30, 0]), covers(dot, [30, -9])]).toEqual([true, false]);
});

it("has a default buffer for each kind of map", () => {
  const radiusOf = (field) => Math.max(...bandsOf(field, [0])[0][0][0].map(([, y]) => y));
  const street = new Graph({ nodeCount: 2, x: [0, 0.001], y: [0, 0], from: [0], to: [1], geographic: true });
  expect(radiusOf(street.fieldFrom(0)) * DEGREE * RADIUS).toBeCloseTo(75, -1);
  expect(radiusOf(ringRoad().fieldFrom(0))).toBeCloseTo(14, 0);
  const grid = new Grid({ width: 9, height: 9 });
  expect(radiusOf(grid.fieldFrom(0))).toBeCloseTo(0.75, 1);
  expect(bandsOf(grid.fieldFrom(40), [Infinity])[0].map((polygon) => polygon.length)).toEqual([1]);
});

it("gives a feature of its own for each cost, in the order given", () => {
  const field = ringRoad().fieldFrom(0);
  const { features } = toIsochrones(field, Float64Array.of(50, 0, Infinity, 50));
  expect(features.map(({ properties }) => properties.cost)).toEqual([50, 0, Infinity, 50]);
  expect(features[3]).toEqual(features[0]);
  expect(features[3].geometry.coordinates[0][0]).not.toBe(features[0].geometry.coordinates[0][0]);
  expect(toIsochrones(field, [])).toEqual({ type: "FeatureCollection", features: [] });
});

it("takes fields from a queue and a pool", async () => {
  const graph = ringRoad({ x: [0, 0.01, 0.01, 0], y: [60, 60, 60.01, 60.01], geographic: true });
  const [start, query] = [{ x: 0.002, y: 60 }, { maxCost: 900 }];
  const queue = new PathQueue(graph);
  const request = queue.requestField("from", start, query);
  queue.update({ expansions: 10_000 });
  const pool = await createPool(graph, { size: 1 });
  const pooled = await pool.fieldFrom(start, query).finally(() => pool.close());
  for (const field of [request.field, pooled]) {
    expect(toIsochrones(field, [0, 900])).toEqual(toIsochrones(graph.fieldFrom(start, query), [0, 900]));
    expectRefusal(() => toIsochrones(field, [901]), "invalid-input", "maxCost of 900");
  }
});

it("refuses a cost that the search did not get to", () => {
  const grid = Grid.fromText(".........");
  expectRefusal(
    () => toIsochrones(grid.fieldFrom(0, { maxCost: 3 }), [1, Infinity]),
    "invalid-input",
    "costs[1]",
    "maxCost",
  );
  const stopped = grid.fieldFrom(0, { maxExpanded: 4 });
  expectRefusal(() => toIsochrones(stopped, [3]), "invalid-input", "below 3", "maxExpanded");
  expect(bandsOf(stopped, [2.5])).toEqual(bandsOf(grid.fieldFrom(0), [2.5]));
});

it("refuses bad input", () => {
  const field = ringRoad().fieldFrom(0);
  expectRefusal(() => toIsochrones(ringRoad().findPath(0, 1), [1]), "invalid-input", "a field");
  expectRefusal(() => toIsochrones(field, 5), "invalid-input", "costs");
  for (const cost of [-1, NaN, "5", undefined])
    expectRefusal(() => toIsochrones(field, [cost]), "invalid-input", "costs[0]");
  for (const buffer of [0, -1, NaN, Infinity, "5", null]) {
    expectRefusal(() => toIsochrones(field, [1], { buffer }), "invalid-input", "buffer");
  }
  expectRefusal(() => toIsochrones(field, [1], { radius: 1 }), "invalid-input", "radius");
  expectRefusal(() => toIsochrones(field, Array(1001).fill(1)), "limit", "1000");
  expectRefusal(() => toIsochrones(field, [400], { buffer: 1e-5 }), "limit", "0.000044 or more");
  const bare = Graph.fromEdges([{ from: 0, to: 1, cost: 1 }]);
  expectRefusal(() => toIsochrones(bare.fieldFrom(0), [1]), "unsupported", "coordinates");
});
