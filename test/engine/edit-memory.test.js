// An edit that runs out of memory changes nothing. This file's kernel is capped at 4 MiB, so that it fills quickly.
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { Graph, Grid, PathQueue } from "wayfare";
import { routeOf } from "../support/answer.js";
import { limitMemory } from "../support/memory.js";

const SIDE = 40;
const COUNT = SIDE * SIDE;
const LAST = COUNT - 1;
/** How much is left free for the edits, in cells of a grid. Each stops them at another allocation. */
const ROOMS = [0, 1000, 2000, 3500, 6000, 12_000];

const upTo = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const buildGrid = () => new Grid({ width: SIDE, height: SIDE });
function buildGraph() {
  const [from, to] = [upTo(LAST, (node) => node), upTo(LAST, (node) => node + 1)];
  const [x, y] = [upTo(COUNT, (node) => node), upTo(COUNT, (node) => node % 2)];
  return new Graph({ nodeCount: COUNT, from, to, x, y, keys: upTo(COUNT, String) });
}

/** The error if `call` runs out of memory; `undefined` if it succeeds. */
function refusalOf(call) {
  try {
    call();
  } catch (error) {
    expect(error).toMatchObject({ name: "WayfareError", code: "limit", message: expect.stringContaining("memory") });
    return error;
  }
}

/** Runs `work` while all memory is taken but for `room`. */
function whileFull(room, work) {
  const spacer = room > 0 ? new Grid({ width: room / 50, height: 50 }) : undefined;
  const ballast = [];
  for (const side of [300, 80, 20, 1]) while (!refusalOf(() => ballast.push(new Grid({ width: side, height: side }))));
  spacer?.dispose();
  try {
    return work();
  } finally {
    for (const grid of ballast) grid.dispose();
  }
}

function stateOf(map) {
  const { revision, nodeCount, edgeCount } = map;
  const path = routeOf(map.findPath(0, 200, { algorithm: "dijkstra" }));
  const bytes = Buffer.from(map.toBytes()).toString("base64");
  return { revision, nodeCount, edgeCount, prepared: map.isPrepared(), bytes, path, cost: map.findCost(0, LAST) };
}

/** Repeats an edit until it is refused, and compares with a map that took only the others. Returns whether it was. */
function checkEdit(build, edit, repeats, room) {
  const map = build();
  const queue = new PathQueue(map);
  const request = queue.request(0, 5);
  queue.update();
  let done = 0;
  whileFull(room, () => {
    while (done < repeats && !refusalOf(() => edit(map, done))) done++;
  });
  const twin = build();
  try {
    for (let index = 0; index < done; index++) edit(twin, index);
    expect(stateOf(map), `after ${done} edits with room for ${room} cells`).toEqual(stateOf(twin));
    expect(edit(map, done)).toBe(edit(twin, done));
    expect(stateOf(map)).toEqual(stateOf(twin));
    request.requeue();
    queue.update();
    expect(request.path.cost).toBe(twin.findPath(0, 5).cost);
  } finally {
    for (const each of [map, twin]) each.dispose();
  }
  return done < repeats;
}

beforeAll(() => limitMemory(2 ** 22));
afterAll(() => limitMemory());

/** Speeds and modes have no column until an edge first has them. */
const newColumns = (index) => ({ speed: 2, modes: 1, columns: { [`toll${index}`]: 2, [`noise${index}`]: 3 } });

describe.each([false, true])("out of memory, prepared: %s,", (prepared) => {
  const ready = (build) => () => {
    const map = build();
    if (prepared) map.prepare();
    return map;
  };

  it.each([
    ["setEdge with new columns", buildGraph, 50, (map, i) => map.setEdge(i, { cost: 9, ...newColumns(i) })],
    ["setColumn with a new name", buildGraph, 50, (map, i) => map.setColumn(`toll${i}`, Array(LAST).fill(2))],
    ["addNode", buildGraph, 20_000, (map, i) => map.addNode({ key: `added${i}`, x: i, y: 9 })],
    ["addEdge", buildGraph, 20_000, (map, i) => map.addEdge({ from: 0, to: i % COUNT, properties: { i } })],
    ["addEdge with new columns", buildGraph, 50, (map, i) => map.addEdge({ from: 0, to: i, ...newColumns(i) })],
    ["setTerrain", buildGrid, 3, (map, i) => map.setTerrain(i, 0, 7)],
    ["addLink", buildGrid, 5000, (map, i) => map.addLink(i % COUNT, LAST, 3)],
    ["allowStep", buildGrid, 3, (map, i) => map.allowStep(i, i + 1, false)],
  ])("%s is refused and changes nothing", (_, build, repeats, edit) => {
    expect(ROOMS.map((room) => checkEdit(ready(build), edit, repeats, room))).toContain(true);
  });

  it.each([
    ["setEdge", buildGraph, (map, i) => map.setEdge(i, { length: 9, speed: 2, modes: 1, closed: i === 2 })],
    ["setColumn", buildGraph, (map, i) => map.setColumn(["cost", "speed", "modes", "length"][i], Array(LAST).fill(2))],
    ["removeEdge", buildGraph, (map, i) => map.removeEdge(300 + i)],
    ["setCost", buildGrid, (map, i) => map.setCost(0, 1 + i, i === 1 ? Infinity : 5)],
    ["setCosts", buildGrid, (map, i) => map.setCosts({ x: 0, y: 1 + i, width: 3, height: 1 }, [2, Infinity, 0])],
    ["removeLink", buildGrid, (map, i) => map.removeLink(i)],
  ])("%s is done whole or not at all", (name, build, edit) => {
    const linked = () => {
      const map = build();
      if (name === "removeLink") for (let link = 0; link < 4; link++) map.addLink(0, 200, link);
      return map;
    };
    for (const room of ROOMS.slice(0, 2)) checkEdit(ready(linked), edit, 3, room);
  });
});
