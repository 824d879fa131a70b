import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { readDimacs } from "wayfare/formats";
import { expectRefusal } from "../support/refusal.js";
import { COORDINATES, GRAPH } from "./samples.js";

describe("readDimacs", () => {
  it("reads one-way arcs, keyed by the file's ids", () => {
    const graph = readDimacs(GRAPH);
    expect([graph.nodeCount, graph.edgeCount]).toEqual([4, 5]);
    expect(graph.getEdge(2)).toMatchObject({ from: 2, to: 3, cost: 2.5 });
    expect(graph.findPath("1", "4")).toMatchObject({ keys: ["1", "2", "3", "4"], cost: 32.5 });
    expect(graph.findCost("4", "1")).toBe(0);
  });

  it.each([
    ["a 1 3 5", ["1", "2", "3"]],
    ["a 2 1 5\na 1 0 5", ["0", "1", "2"]],
    ["p sp 3 1\na 1 2 5", ["1", "2", "3"]],
    ["p sp 3 1\na 0 2 5", ["0", "1", "2"]],
    ["p sp 2 0", ["1", "2"]],
  ])("numbers the nodes of %j", (text, keys) => {
    const graph = readDimacs(text);
    expect(Array.from({ length: graph.nodeCount }, (_, node) => graph.keyOf(node))).toEqual(keys);
  });

  it("keeps loops and parallel arcs, in a file with no byte to spare", () => {
    const graph = readDimacs("a 1 1 0\na 1 2 7\na 1 2 3");
    expect([graph.edgeCount, graph.findCost("1", "2")]).toEqual([3, 3]);
  });

  it.each(["1500", "+1500", "1500.", "1.5e3", ".15E+4", "00000000000000001500"])("reads the weight %s", (weight) => {
    expect(readDimacs(`a 1 2 ${weight}`).getEdge(0).cost).toBe(1500);
  });

  it("places nodes by id, in the file's units or in degrees", () => {
    expect(readDimacs(GRAPH, { coordinates: COORDINATES }).pointOf(2)).toEqual({ x: -73499000, y: 41001000 });
    const graph = readDimacs(GRAPH, { coordinates: gzipSync(COORDINATES), geographic: true });
    expect(graph.pointOf(2)).toEqual({ x: -73.499, y: 41.001 });
    const { cost, distance } = graph.findPath("1", "2");
    expect(cost).toBe(10);
    expect(distance).toBeCloseTo(111, 0);
  });

  it.each([
    ["", 'line 1: the file has neither a "p" line nor an arc'],
    ["a 1 2", "line 1: the arc's weight is missing"],
    ["c\n\na 1 2 -3", 'line 3: the arc\'s weight must be a number from 0 to 3.4e38, not "-3"'],
    ["a 1 2 NaN", 'not "NaN"'],
    ["a 1 2 1e39", 'not "1e39"'],
    ["a 1 2 0x10", 'not "0x10"'],
    ["a 1 2 1,5", 'not "1,5"'],
    ["a 1.5 2 1", 'line 1: the arc\'s first node must be a whole number of 0 or more, not "1.5"'],
    ["a 1 2 3 4", 'line 1: expected the end of the line, not "4"'],
    ["a 1 2 3\r\n\r\ne 1 2", 'line 3: expected an arc, "a FROM TO WEIGHT", not "e"'],
    ["a 1 2 3\rp sp 2 1", "line 2: expected an arc"],
    ["p max 2 1", 'line 1: expected "p sp NODES ARCS", not "max"'],
    ["p sp 2 1\na 1 3 1", "line 2: ids from 1 to 3 are more than the 2 nodes"],
    ["p sp 2 2\na 1 2 1\na 0 1 1", "line 3: ids from 0 to 2"],
    ["p sp 2 1\na 1 2 1\na 2 1 1", "line 3: there are more arcs than the 1"],
    ["p sp 2 60000000\na 1 2 1\n", "line 2: the file ends after 1 of the 60000000 arcs"],
    [COORDINATES, "coordinates"],
  ])("refuses %j, naming the line", (text, message) => {
    expectRefusal(() => readDimacs(text), "parse", message);
  });

  it.each(["p sp 1000000000 1", "p sp 2 1000000000", "a 1 1000000000 1"])("refuses the size of %j at once", (text) => {
    expectRefusal(() => readDimacs(text), "limit", "line 1: 1000000000");
  });

  it.each([
    ["p aux sp co 1000000000", "line 1: the file is for 1000000000 nodes, but the graph has 2"],
    ["v 1 0 0", "the file ends without placing node 2"],
    ["v 1 0 0\nv 1 0 0", "line 2: node 1 is placed a second time"],
    ["v 3 0 0", "line 1: the node's id must be a whole number from 1 to 2"],
    ["v 1 0 90000001", "line 1: the latitude"],
    [GRAPH, 'coordinates, line 2: expected "p aux sp co NODES"'],
  ])("refuses the coordinates %j", (coordinates, message) => {
    expectRefusal(() => readDimacs("a 1 2 1", { coordinates, geographic: true }), "parse", message);
  });

  it("refuses an unknown option", () => {
    expectRefusal(() => readDimacs(GRAPH, { coords: COORDINATES } as any), "invalid-input", '"coords"');
  });
});
