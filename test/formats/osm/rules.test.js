// The travel rules, through both readers. A tagged way of length 1 lies beside a plain street of length 3.
import { describe, expect, it } from "vitest";
import { readGeoJson, readMap, readOsm } from "wayfare/formats";
import { expectRefusal } from "../../support/refusal.js";
import { readWarned, warning } from "../warnings.js";
import { draw, STEP, toGeoJson } from "./files.js";

const BLOCK = "a b c\n\n\n\nd   e";
const at = (x, y = 0) => ({ x: x / 1000, y: (0 - y) / 1000 });
const [A, C] = [at(0), at(4)];
const block = (tags, node) => draw(BLOCK, { abc: tags, adec: {} }, { nodes: { b: node } });
const lengthsOf = (graph) =>
  [graph.findPath(A, C), graph.findPath(C, A)].map((path) => Math.round(path.distance / (4 * STEP)));
const kmhOf = ({ distance, duration }) => Number(((3.6 * distance) / duration).toFixed(1)) || 0;

const READERS = {
  readOsm: (elements, options) => readOsm({ elements }, options),
  readGeoJson: (elements, options) => readGeoJson(toGeoJson(elements), options),
  simplify: (elements, options) => readGeoJson(toGeoJson(elements), { ...options, simplify: true }),
};

describe.each(Object.entries(READERS))("%s", (_, read) => {
  it.each([
    ["car", {}, 1, 1],
    ["car", { oneway: "yes" }, 1, 3],
    ["car", { oneway: "-1" }, 3, 1],
    ["car", { oneway: "alternating" }, 1, 1],
    ...["psv", "private", "permit", "friends"].map((access) => ["car", { access }, 3, 3]),
    ...["reversible", "sometimes"].map((oneway) => ["car", { oneway }, 3, 3]),
    ["car", { highway: "service", service: "emergency_access" }, 3, 3],
    ["car", { highway: "trail" }, 3, 3],
    ["car", { highway: "steps", motorcar: "yes" }, 3, 3],
    ["car", { access: "no", motor_vehicle: "yes" }, 1, 1],
    ["car", { "motor_vehicle:backward": "no" }, 1, 3],
    ["car", { access: "no", "vehicle:backward": "yes" }, 3, 1],
    ["car", { "oneway:motor_vehicle": "yes" }, 1, 3],
    ["bike", { "oneway:motor_vehicle": "yes" }, 1, 1],
    ["car", { "motor_vehicle:conditional": "no @ (Mo-Fr 7-9; Sa 8-12)" }, 3, 3],
    ["car", { "motor_vehicle:conditional": "no @ (weight>7.5)" }, 1, 1],
    ["car", { motor_vehicle: "no", "motor_vehicle:conditional": "yes @ (6:00-10:00)" }, 3, 3],
    ["car", { "oneway:conditional": "yes @ (Su)" }, 1, 3],
    ...["1.8", "1,8 m", `5'11"`].map((maxheight) => ["car", { maxheight }, 3, 3]),
    ...["default", "3.5", `12'`].map((maxheight) => ["car", { maxheight }, 1, 1]),
    ["car", { maxheight: "170 cm" }, 3, 3],
    ["car", { "motor_vehicle:conditional": "no" }, 3, 3],
    ["bike", { highway: "motorway", oneway: "no", vehicle: "yes" }, 3, 3],
    ["car", { smoothness: "impassable" }, 3, 3],
    ["car", { construction: "yes" }, 3, 3],
    ["car", { access: "destination" }, 3, 3],
    ["car", { highway: "primary", "motor_vehicle:forward": "destination" }, 3, 1],
    ["car", { highway: "track" }, 3, 3],
    ["car", { highway: "track", motorcar: "yes" }, 1, 1],
    ["bike", { access: "destination" }, 1, 1],
    ["bike", { highway: "trunk", motorroad: "yes" }, 3, 3],
    ["foot", { highway: "trunk", motorroad: "yes" }, 3, 3],
    ["bike", { oneway: "yes" }, 1, 3],
    ["bike", { oneway: "yes", cycleway: "opposite" }, 1, 1],
    ["bike", { oneway: "yes", "cycleway:left:oneway": "-1" }, 1, 1],
    ["car", { oneway: "yes", cycleway: "opposite" }, 1, 3],
    ["bike", { highway: "path", sac_scale: "mountain_hiking" }, 3, 3],
    ...["alpine_hiking", "T9"].map((sac_scale) => ["foot", { highway: "path", foot: "yes", sac_scale }, 3, 3]),
    ["foot", { oneway: "yes" }, 1, 1],
    ["foot", { "oneway:foot": "yes" }, 1, 3],
    ["foot", { highway: undefined, man_made: "pier" }, 1, 1],
    ["foot", { highway: undefined, railway: "rail" }, 3, 3],
  ])("by %s on %j takes %d and %d", (travel, tags, ...lengths) => {
    expect(lengthsOf(read(block(tags), { travel }))).toEqual(lengths);
  });

  it.each([
    ["car", { barrier: "bollard" }, 3],
    ["bike", { barrier: "bollard" }, 1],
    ["car", { barrier: "bollard", motorcar: "yes" }, 1],
    ["car", { barrier: "gate" }, 1],
    ["car", { barrier: "gate", "access:conditional": "no @ (22:00-6:00)" }, 3],
    ["foot", { barrier: "gate", access: "private" }, 3],
    ["foot", { barrier: "gate", locked: "yes" }, 3],
    ["foot", { barrier: "dragon" }, 3],
    ["car", { barrier: "gate", "motor_vehicle:backward": "no" }, 3],
    ["bike", { barrier: "stile" }, 3],
    ["car", { barrier: "kerb", kerb: "flush" }, 1],
    ["car", { access: "no" }, 3],
    ["bike", { highway: "crossing", bicycle: "no" }, 1],
  ])("by %s past a node with %j takes %d", (travel, tags, length) => {
    const graph = read(block({}, tags), { travel });
    expect(lengthsOf(graph)).toEqual([length, length]);
    expect(graph.findPath(A, at(1.9)).distance).toBeCloseTo(1.9 * STEP, 0);
  });

  it.each([
    ["car", { highway: "living_street", maxspeed: "none" }, 10, 10],
    ["car", { highway: "service", maxspeed: "100" }, 30, 30],
    ["car", { highway: "motorway", maxspeed: "none" }, 130, 0],
    ["car", { maxspeed: "50", "maxspeed:forward": "40" }, 40, 50],
    ["car", { "maxspeed:backward": "20" }, 30, 20],
    ["car", { maxspeed: "50", "maxspeed:conditional": "20 @ (22:00-6:00)" }, 20, 20],
    ["car", { highway: "primary", surface: "gravel" }, 40, 40],
    ["car", { highway: "track", tracktype: "grade4" }, 8, 8],
    ["bike", { highway: "cycleway", bicycle: "dismount" }, 5, 5],
    ["bike", { surface: "sand" }, 3, 3],
    ["foot", { highway: "path", sac_scale: "mountain_hiking" }, 3.5, 3.5],
    ["foot", { highway: undefined, route: "ferry" }, 5, 5],
  ])("by %s on %j goes at %d and %d km/h", (travel, tags, ...speeds) => {
    const graph = read(draw(BLOCK, { abc: tags }), { travel });
    expect([graph.findPath(A, C), graph.findPath(C, A)].map(kmhOf)).toEqual(speeds);
  });

  it.each(["00:20", "20", "0:20:00", "PT20M"])("takes a ferry of duration %s", (duration) => {
    const graph = read(draw(BLOCK, { abc: { highway: undefined, route: "ferry", duration } }), { travel: "foot" });
    expect(graph.findCost(A, C)).toBeCloseTo(1200, 2);
  });

  it("reaches an address on a local road, and a dead end at its true cost", () => {
    const local = { access: "destination" };
    expect(read(block(local), { travel: "car" }).findPath(A, at(1)).distance).toBeCloseTo(STEP, 0);
    const path = read(draw(BLOCK, { ab: local, adec: {} }), { travel: "car" }).findPath(A, at(2));
    expect([kmhOf(path), path.cost]).toEqual([30, expect.closeTo(path.duration, 3)]);
  });

  it("starts on the street, and not in a cut-off yard, a one-way dead end, a tunnel or on a ferry", () => {
    const drawing = "a b c\n f g\n\n\nd   e";
    const ferry = { highway: undefined, route: "ferry" };
    for (const ways of [{ fg: {} }, { bfg: { oneway: "yes" } }, { afgc: { tunnel: "yes" } }, { afgc: ferry }]) {
      const path = read(draw(drawing, { ab: {}, bc: {}, adec: {}, ...ways }), { travel: "car" }).findPath(
        at(2.5, 0.9),
        at(0, 4),
      );
      expect([path.status, path.snaps.start.point.y]).toEqual(["found", expect.closeTo(0, 8)]);
    }
  });

  it("starts outside a yard whose gate is closed", () => {
    const elements = draw(
      "a b c\n  f\n  g\n\nd   e",
      { abc: {}, adec: {}, bfg: {} },
      { nodes: { f: { barrier: "bollard" } } },
    );
    const graph = read(elements, { travel: "car" });
    expect(graph.findPath(at(2, 1.8), A).snaps.start.point.y).toBeCloseTo(at(2, 1).y, 8);
    expect(graph.findPath(at(2, 1.8), at(2, 1.2)).distance).toBeCloseTo(0.6 * STEP, 0);
  });

  it("lets allow overrule the verdict, and gives edge the defaults", () => {
    const verdicts = [];
    const allow = (tags, verdict) => (verdicts.push(verdict), tags.access === "private" || undefined);
    expect(lengthsOf(read(block({ access: "private", oneway: "yes" }), { travel: "car", allow }))).toEqual([1, 3]);
    expect(verdicts).toEqual([false, true]);
    expect(lengthsOf(read(block({ toll: "yes" }), { travel: "car", allow: ({ toll }) => !toll }))).toEqual([3, 3]);
    expect(
      lengthsOf(read(block({ highway: undefined, railway: "rail" }), { travel: "foot", allow: () => true })),
    ).toEqual([1, 1]);

    const lone = draw(BLOCK, { abc: { maxspeed: "36", "maxspeed:backward": "18" } });
    const seen = [];
    const graph = read(lone, {
      travel: "car",
      edge: (_, defaults) => (seen.push(defaults), { speed: 2, backward: { cost: 7 } }),
    });
    expect(seen).toEqual([{ speed: 10, oneway: false, backward: { speed: 5 } }]);
    expect([kmhOf(graph.findPath(A, C)), graph.findCost(C, A)]).toEqual([7.2, expect.closeTo(7, 4)]);
    expectRefusal(
      () => read(lone, { travel: "car", edge: () => ({ backward: { speed: -1 } }) }),
      "invalid-input",
      "backward speed",
    );
  });
});

describe("GeoJSON", () => {
  const feature = (properties, ...points) => ({
    type: "Feature",
    properties,
    geometry: { type: "LineString", coordinates: points.map(({ x, y }) => [x, y]) },
  });
  const collection = (...features) => ({ type: "FeatureCollection", features });

  it.each([
    [{ fclass: "primary", oneway: "F", maxspeed: 0, tunnel: "F" }, 1, 3],
    [{ fclass: "primary", oneway: "T" }, 3, 1],
    [{ fclass: "primary", oneway: "B" }, 1, 1],
    ...["steps", "track_grade2", "unknown"].map((fclass) => [{ fclass, oneway: "B" }, 3, 3]),
  ])("reads Geofabrik's %j", (properties, ...lengths) => {
    const streets = collection(feature(properties, A, C), feature({ fclass: "residential" }, A, at(0, 4), at(4, 4), C));
    expect(lengthsOf(readGeoJson(streets, { travel: "car" }))).toEqual(lengths);
  });

  it("refuses to guess who may use lines of an unknown schema", () => {
    const streets = collection(feature({ ROADCLASS: "Footpath" }, A, C));
    expectRefusal(() => readGeoJson(streets, { travel: "car" }), "parse", "ROADCLASS", "allow");
    for (const name of ["footpath", "road_class_id"])
      expectRefusal(() => readGeoJson(collection(feature({ [name]: 1 }, A, C)), { travel: "car" }), "parse", name);
    expect(readGeoJson(streets, { travel: "foot", allow: (tags, verdict) => !verdict }).edgeCount).toBe(1);
    expectRefusal(() => readGeoJson(streets, { allow: () => true }), "invalid-input", "travel");
  });

  it("walks the outline of a square", () => {
    const ring = [A, C, at(4, 4), at(0, 4), A].map(({ x, y }) => [x, y]);
    const square = {
      type: "Feature",
      properties: { highway: "pedestrian" },
      geometry: { type: "MultiPolygon", coordinates: [[ring]] },
    };
    expect(lengthsOf(readGeoJson(square, { travel: "foot" }))).toEqual([1, 1]);
  });

  it.each([
    [{ bridge: "yes", layer: "1" }, [at(2, -2), at(2), at(2, 2)], false],
    [{ tunnel: "yes" }, [at(2, -2), at(2), at(2, 2)], false],
    [{}, [at(2, -2), at(2), at(2, 2)], true],
    [{ bridge: "yes", layer: "1" }, [at(2, -2), at(2)], true],
  ])("joins %j to a road by a shared position only if it ends there or has its layer", (tags, points, isJoined) => {
    const streets = collection(
      feature({ highway: "primary", ...tags }, ...points),
      feature({ highway: "primary" }, A, at(2), C),
    );
    for (const simplify of [false, true])
      expect(readGeoJson(streets, { travel: "car", simplify }).isReachable(0, C, { snap: "nearest" })).toBe(isJoined);
  });

  it("simplifies without changing a route", () => {
    const [full, simple] = [false, true].map((simplify) =>
      readGeoJson(toGeoJson(block({})), { simplify, edge: () => ({ cost: 12 }) }),
    );
    expect([full.nodeCount, simple.nodeCount, simple.edgeCount]).toEqual([5, 2, 2]);
    const [expected, found] = [full, simple].map((graph) => graph.findPath(at(0, 3), at(4, 3)));
    expect([found.cost, found.points.length]).toEqual([expect.closeTo(expected.cost, 4), expected.points.length]);
  });

  it.each([
    ["", "\n"],
    ["", "\r\n\r\n"],
    ["\x1e", "\n"],
  ])("reads a sequence with %j before each feature and %j after it", (before, after) => {
    const text = toGeoJson(block({ oneway: "yes" }))
      .features.map((each) => before + JSON.stringify(each) + after)
      .join("");
    for (const read of [readGeoJson, readMap])
      expect(lengthsOf(read(Buffer.from(text), { travel: "car" }))).toEqual([1, 3]);
    expectRefusal(() => readMap(text.slice(0, -9)), "parse", "of its sequence", "ends too soon");
  });

  it("warns of a barrier that it does not know", () => {
    const { warnings } = readWarned(readGeoJson, toGeoJson(block({}, { barrier: "dragon" })), { travel: "foot" });
    expect(warnings).toEqual([warning("ignored-value", /barrier "dragon".*closed/)]);
  });
});

it("takes lines without a highway as roads if their properties only describe them", () => {
  const properties = { name: "High Street", lanes: 2, width: 7, lit: "yes", description: "Resurfaced" };
  const geometry = {
    type: "LineString",
    coordinates: [
      [0, 0],
      [0.01, 0],
    ],
  };
  expect(readGeoJson({ type: "Feature", properties, geometry }, { travel: "car" }).edgeCount).toBe(1);
});
