import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { describe, expect, it } from "vitest";
import { Graph, Grid, PathQueue, WayfareError } from "wayfare";
import { Crowd } from "wayfare/crowd";
import { NavMesh } from "wayfare/navmesh";
import { explained } from "../support/answer.js";
import { diceFrom, property, seeds } from "../support/property.js";
import { expectRefusal } from "../support/refusal.js";
import { busyOnGraph, busyOnGrid } from "./busy-queues.js";
import { sampleCrowds } from "./sample-crowds.js";
import { sampleGraph, sampleGrid, sampleGridV2, sampleQueue, sampleQueueV2 } from "./samples.js";

const HEADER = 12;
/** Small counts, the ends of integers, and float32 infinities and NaN, which are the high half of float64 ones too. */
const WORDS = [0, 1, 2, 3, 12, 2 ** 25, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1, 0x7f800000, 0xff800000, 0x7ff00000];

/** Repairs the length and the checksum. */
function resealed(bytes) {
  bytes.writeUInt32LE(bytes.length, 8);
  bytes.writeUInt32LE(crc32(bytes.subarray(0, -4)), bytes.length - 4);
  return bytes;
}

function mutated(bytes, dice) {
  const at = HEADER + dice.below(bytes.length - HEADER - 4);
  const spliced = (dropped, added) =>
    Buffer.concat([
      bytes.subarray(0, at),
      Buffer.from(added),
      bytes.subarray(Math.min(at + dropped, bytes.length - 4)),
    ]);
  const word = Buffer.alloc(4);
  word.writeUInt32LE(dice.pick(WORDS));
  return dice.pick([
    () => spliced(1, [bytes[at] ^ (1 << dice.below(8))]),
    () => spliced(1, [dice.below(256)]),
    () => spliced(1, [dice.below(4)]),
    () => spliced(4, word),
    () => spliced(dice.below(9), word.subarray(dice.below(5))),
  ])();
}

/** A sound map may still have costs whose sum is beyond float32. */
function unlessTooDear(ask) {
  try {
    ask();
  } catch (error) {
    if (!(error instanceof WayfareError && /float32/.test(error.message))) throw error;
  }
}

function useMap(map) {
  for (let from = 0; from < Math.min(map.nodeCount, 12); from++) {
    unlessTooDear(() => {
      const path = map.findPath(from, map.nodeCount - 1);
      expect(path.cost).toBeGreaterThanOrEqual(0);
      expect(map.costOf(path) < Infinity).toBe(path.status === "found");
      expect(map.isReachable(from, map.nodeCount - 1)).toBe(path.status === "found");
      expect(map.fieldTo(from).costAt(from)).toBeOneOf([0, Infinity]);
    });
  }
  map.constructor.fromBytes(map.toBytes()).dispose();
  map.dispose();
}

function useMesh(mesh) {
  const ends = [1, 7].map((x) => ({ x, y: x / 2, z: 1 }));
  for (const [from, to] of [ends, ends.toReversed()]) expect(mesh.findCost(from, to)).toBeGreaterThanOrEqual(0);
  expect(mesh.triangles().positions.some(Number.isNaN)).toBe(false);
  NavMesh.fromBytes(mesh.toBytes()).dispose();
  mesh.dispose();
}

function useQueue(queue, map) {
  const requests = [1, 2, 3, 4, 5].flatMap((id) => queue.get(id) ?? []);
  for (const { path } of requests.filter(({ path }) => path)) {
    expect(path.points.length - path.nodes.length).toBeOneOf([0, 1, 2]);
    expect(path.steps).toHaveLength(Math.max(path.points.length - 1, 0));
    expect(map.costOf(path)).toBeGreaterThanOrEqual(0);
  }
  for (const { field } of requests.filter(({ field }) => field)) {
    for (const node of field.nodes) expect(field.path(node).steps.length).toBeLessThan(map.nodeCount);
  }
  queue.update({ expansions: 5 });
  queue.update();
  for (const request of requests) request.requeue();
  queue.update();
  expect(queue.pending).toBe(0);
  for (const { error } of requests) if (error) expect(error).toBeInstanceOf(WayfareError);
  PathQueue.fromBytes(map, queue.toBytes()).dispose();
  queue.dispose();
}

function useCrowd(crowd, map) {
  for (const seconds of [0.3, 5]) {
    for (const id of crowd.states.keys()) if (crowd.has(id)) expect(crowd.pathOf(id)?.points).not.toEqual([]);
    crowd.update(seconds);
  }
  Crowd.fromBytes(map, crowd.toBytes()).dispose();
  crowd.dispose();
}

function graphQueue() {
  const queue = new PathQueue(sampleGraph());
  queue.request("work", "home", { profile: { weights: { money: 2, length: 1 }, modes: 1 }, avoidEdges: [2] });
  queue.request(0, 2, { maxCost: 3, closest: true, origin: 9 });
  queue.update();
  queue.request([0, { at: 1, cost: 2 }], 2, { within: 1 });
  return queue;
}

const [grid, graph] = [sampleGrid(), sampleGraph()];
const file = (name) => readFileSync(new URL(`files/${name}.bin`, import.meta.url));
const mesh = NavMesh.fromBytes(file("mesh-v1"));
const meshQueue = PathQueue.fromBytes(mesh, file("mesh-queue-v3"), { resume: true });
const onMap = (map) => [(bytes) => PathQueue.fromBytes(map, bytes), (queue) => useQueue(queue, map)];
const resumed = ({ map, queue }) => [
  () => queue,
  (bytes) => PathQueue.fromBytes(map, bytes, { resume: true, tolerance: 0.5 }),
  (loaded) => useQueue(loaded, map),
];

describe.each([
  ["a graph", 2, sampleGraph, (bytes) => Graph.fromBytes(bytes), useMap],
  ["a grid", 2, sampleGridV2, (bytes) => Grid.fromBytes(bytes), useMap],
  ["a mesh", 1, () => mesh, (bytes) => NavMesh.fromBytes(bytes), useMesh, 600],
  ["a queue on a mesh", 3, ...resumed({ map: mesh, queue: meshQueue }), 600],
  ["a queue on a grid", 3, sampleQueue, ...onMap(grid)],
  ["a queue with reasons and options for units", 3, sampleQueueV2, ...onMap(sampleGridV2())],
  ["a queue on a graph", 3, graphQueue, ...onMap(graph)],
  ["a busy queue on a grid", 3, ...resumed(busyOnGrid()), 600],
  ["a busy queue on a graph", 3, ...resumed(busyOnGraph()), 600],
  ...sampleCrowds().map(({ name, map, crowd }) => [
    `a crowd on the sample ${name}`,
    1,
    () => crowd,
    (bytes) => Crowd.fromBytes(map, bytes),
    (loaded) => useCrowd(loaded, map),
    250,
  ]),
])("the save of %s", (_, version, sample, load, use, runs = 2000) => {
  const saved = sample().toBytes();
  const copy = () => Buffer.from(saved);
  const expectCorrupt = (bytes, ...mentions) => expectRefusal(() => load(bytes), "corrupt", ...mentions);

  it(`has version ${version}, its length and a CRC-32`, () => {
    expect(copy().readUInt32LE(4)).toBe(version);
    expect(resealed(copy())).toEqual(copy());
    use(load(saved));
  });

  it("is refused if cut anywhere, or extended, even with length and checksum repaired", () => {
    for (let length = 0; length < saved.length; length++) {
      expectCorrupt(saved.subarray(0, length), "cut short");
      if (length >= HEADER + 4) expectCorrupt(resealed(copy().subarray(0, length)));
    }
    const longer = Buffer.from([...saved, 0]);
    expectCorrupt(longer, "length");
    expectCorrupt(resealed(longer));
  });

  it("is refused if any byte is altered", () => {
    saved.forEach((byte, at) => {
      expectCorrupt(copy().fill(byte ^ (1 << (at % 8)), at, at + 1), at < HEADER ? /./ : "checksum");
    });
  });

  it("is refused if of a later version, of another kind, or not bytes", () => {
    expectCorrupt(resealed(copy().fill(version + 1, 4, 5)), `version ${version + 1}`);
    expectCorrupt((sample === sampleGridV2 ? graph : grid).toBytes(), /grid|graph/);
    expectRefusal(() => load("WFGR"), "invalid-input");
  });

  property("is corrupt or usable after mutations with the checksum repaired", seeds, runs, (seed) => {
    const dice = diceFrom(seed);
    let [bytes, loaded] = [copy()];
    for (let count = dice.pick([1, 1, 2, 4]); count > 0; count--) bytes = resealed(mutated(bytes, dice));
    explained(bytes.toString("hex"), () => {
      try {
        loaded = load(bytes);
      } catch (error) {
        if (error instanceof WayfareError && error.code === "corrupt") return;
        throw error;
      }
      use(loaded);
    });
  });
});

it("landmarks that were made with a link are refused if the save says that it is both removed and open", () => {
  const grid = Grid.fromText("....");
  const [removed, open] = [grid.addLink(0, 3, 2), grid.addLink(0, 2, 1)];
  grid.prepare();
  grid.removeLink(removed);
  const bytes = Buffer.from(grid.toBytes());
  // After the link's id come its cost, the count of cluster entries and the checksum.
  const at = bytes.length - 20;
  expect(bytes.readUInt32LE(at)).toBe(removed);
  bytes.writeUInt32LE(open, at);
  expect(() => Grid.fromBytes(resealed(bytes))).toThrow("is listed as removed, but is open");
});
