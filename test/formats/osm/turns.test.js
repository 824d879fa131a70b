import { expect, it } from "vitest";
import { Graph } from "wayfare";
import { readOsm } from "wayfare/formats";
import { readWarned, warning } from "../warnings.js";
import { draw, keyOf, lettersOf } from "./files.js";

const CROSS = `
  n
w j e
  s`;
const ARMS = { sj: {}, jn: {}, wj: {}, je: {} };
const read = (elements, travel = "car") => readOsm({ elements }, { travel });

/** The arms that can be entered straight from the south. */
function exitsOf(restrictions, travel, ways = ARMS) {
  const graph = Graph.fromBytes(read(draw(CROSS, ways, { restrictions }), travel).toBytes());
  return [..."wne"]
    .filter((arm) => graph.nodeOf(keyOf(arm)) !== undefined && lettersOf(graph, "s", arm) === `sj${arm}`)
    .join("");
}

it.each([
  ["car", { restriction: "no_left_turn" }, "ne"],
  ["car", { restriction: "only_left_turn" }, "w"],
  ["bike", { restriction: "no_left_turn" }, "ne"],
  ["foot", { restriction: "no_left_turn" }, "wne"],
  ["foot", { "restriction:foot": "no_left_turn" }, "ne"],
  ["car", { restriction: "no_left_turn", except: "psv;motorcar" }, "wne"],
  ["car", { restriction: "no_left_turn", except: "bicycle; taxi" }, "ne"],
  ["bike", { restriction: "no_left_turn", except: "bicycle; taxi" }, "wne"],
  ["car", { "restriction:motorcar": "no_left_turn" }, "ne"],
  ["bike", { "restriction:motorcar": "no_left_turn" }, "wne"],
  ["car", { "restriction:hgv": "no_left_turn" }, "wne"],
  ["car", { type: "restriction:hgv", restriction: "no_left_turn" }, "wne"],
  ["car", { type: "restriction:motorcar", restriction: "no_left_turn" }, "ne"],
  ["car", { "restriction:conditional": "no_left_turn @ (Mo-Fr 07:00-09:00)" }, "ne"],
  ["car", { restriction: "no_left_turn", "restriction:conditional": "none @ (Su)" }, "ne"],
  ["car", { restriction: "no_left_turn_on_red" }, "wne"],
])("by %s, %j from the south into the west leaves %s", (travel, tags, exits) => {
  expect(exitsOf([["sj", "j", "wj", tags]], travel)).toBe(exits);
});

it("reads restrictions with several ends, on ways that run through the node, and into a closed way", () => {
  expect(exitsOf([["sj", "j", "wj je", { restriction: "no_exit" }]])).toBe("n");
  expect(exitsOf([["wj sj", "j", "je", { restriction: "no_entry" }]])).toBe("wn");
  const through = { sjn: {}, wj: {}, je: {} };
  expect(exitsOf([["sjn", "j", "sjn", { restriction: "no_u_turn" }]], "car", through)).toBe("wne");
  expect(exitsOf([["sjn", "j", "sjn", { restriction: "only_straight_on" }]], "car", through)).toBe("n");
  expect(
    exitsOf([["sj", "j", "jn", { restriction: "only_straight_on" }]], "car", { ...ARMS, jn: { access: "no" } }),
  ).toBe("");
});

it("tells by its kind which turn a restriction means, where a way is not split at the node", () => {
  const exitsBy = (restriction) => exitsOf([["sj", "j", "wje", { restriction }]], "car", { sj: {}, jn: {}, wje: {} });
  expect(["no_left_turn", "only_right_turn", "no_entry"].map(exitsBy)).toEqual(["ne", "e", "n"]);
  const restrictions = [["sjn", "j", "je", { restriction: "only_right_turn" }]];
  const twoWay = read(draw(CROSS, { sjn: {}, wj: {}, je: {} }, { restrictions }));
  expect([lettersOf(twoWay, "s", "n"), lettersOf(twoWay, "n", "s")]).toEqual(["sjejn", "njs"]);
  // The only turn that can be made is meant, whatever its name.
  const misnamed = [["sjn", "j", "je", { restriction: "no_left_turn" }]];
  expect(exitsOf(misnamed, "car", { sjn: { oneway: "yes" }, wj: {}, je: {} })).toBe("wn");
});

it("follows a via way that is a one-way ring in its own direction", () => {
  const ring = "    n\n    c\nw d   b e\n    a\n    s";
  const ways = { abcda: { junction: "roundabout" }, sa: {}, be: {}, cn: {}, dw: {} };
  const graphOf = (restriction) => read(draw(ring, ways, { restrictions: [["sa", "abcda", "dw", { restriction }]] }));
  expect(lettersOf(graphOf("no_left_turn"), "s", "w")).not.toBe("sabcdw");
  expect(lettersOf(graphOf("only_left_turn"), "s", "e")).toBe("sabcdwdabe");
});

it.each([
  { barrier: "gate", "locked:conditional": "yes @ (22:00-06:00)" },
  { barrier: "height_restrictor", "maxheight:physical": "1.7" },
  { "maxwidth:physical": "1.5" },
])("stops cars at a node with %j", (j) => {
  expect(read(draw(CROSS, ARMS, { nodes: { j } })).findPath(keyOf("s"), keyOf("n")).status).toBe("unreachable");
});

const DUAL = `
a b c
  m x
d e f
  y`;
const CARRIAGEWAYS = { ab: {}, bc: {}, mb: {}, me: {}, mx: {}, de: {}, ef: {}, ey: {} };

it.each(["mb me", "me mb"])("obeys restrictions via the ways %s", (via) => {
  const graphOf = (restriction) =>
    read(draw(DUAL, CARRIAGEWAYS, { restrictions: [["ab", via, "de", { restriction }]] }));
  const banned = graphOf("no_u_turn");
  expect(["cd", "af", "da"].map(([from, to]) => lettersOf(banned, from, to))).toEqual(["cbmed", "abmef", "demba"]);
  expect(lettersOf(banned, "a", "d")).toHaveLength(7);
  const forced = graphOf("only_u_turn");
  for (const to of "cxfy") expect(lettersOf(forced, "a", to)).toMatch(/^abmede/);
  expect(lettersOf(forced, "c", "x")).toBe("cbmx");
});

it("counts the restrictions that it leaves out", () => {
  const restrictions = [
    ["sj", "j", "zz", { restriction: "only_left_turn" }],
    ["zz", "j", "wj", { restriction: "no_left_turn" }],
    ["sj", "n", "wj", { restriction: "no_left_turn" }],
  ];
  const { map, warnings } = readWarned(readOsm, { elements: draw(CROSS, ARMS, { restrictions }) }, { travel: "car" });
  expect(warnings).toEqual([
    warning("clipped", /relation 1 \(and 1 more\).*lacks/),
    warning("ignored-value", /relation 3.*do not join/),
  ]);
  expect(lettersOf(map, "s", "w")).toBe("sjw");
});

it("delays cars at corners, U-turns and signals, and walkers nowhere", () => {
  const lostBy = (travel, ways, nodes, to) => {
    const path = read(draw(CROSS, ways, { nodes }), travel).findPath(keyOf("s"), keyOf(to));
    return Math.round(path.duration - path.distance / ((travel === "car" ? 30 : 5) / 3.6));
  };
  const signal = (more) => ({ j: { highway: "traffic_signals", ...more } });
  expect([lostBy("car", ARMS, {}, "n"), lostBy("car", ARMS, {}, "e"), lostBy("car", ARMS, signal(), "e")]).toEqual([
    0, 4, 6,
  ]);
  expect(lostBy("car", { sj: {}, je: {} }, {}, "e")).toBe(0);
  const facing = ["forward", "backward"].map((side) => signal({ "traffic_signals:direction": side }));
  for (const ways of [{ sjn: {} }, ARMS])
    expect(facing.map((nodes) => lostBy("car", ways, nodes, "n"))).toEqual([2, 0]);
  expect(lostBy("foot", ARMS, signal(), "e") + 0).toBeCloseTo(0);
  expect(read(draw(CROSS, { sj: {} })).getTurn(0, 0, { at: keyOf("j") })).toBe(20);
});
