import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { BinaryReader, BinaryWriter, PathFlags, PathInformation, PathMethod, Version } from "wayfare";
import { property } from "../support/property.js";
import { expectRefusal } from "../support/refusal.js";

const FIELDS = {
  origin: 7,
  destination: -1,
  distance: 1.5,
  duration: 2,
  totalCost: Infinity,
  methods: 10,
  state: 0x8000,
};
const SAVED = Buffer.from("07000000 ffffffff 0000c03f 00000040 0000807f 0a00 0080".replaceAll(" ", ""), "hex");

function save(fields, options?) {
  const writer = new BinaryWriter(options);
  new PathInformation(fields).serialize(writer);
  return writer.toBytes();
}
const load = (bytes, options?) => ({ ...PathInformation.deserialize(new BinaryReader(bytes, options)) });

describe("PathInformation", () => {
  it("keeps the numbers that saves depend on", () => {
    expect(PathFlags).toEqual({ None: 0, Pending: 1, Failed: 2, Obsolete: 4, Complete: 0x8000 });
    expect(PathMethod).toEqual({
      None: 0,
      Dijkstra: 1,
      AStar: 2,
      Bidirectional: 4,
      JumpPoint: 8,
      Landmarks: 16,
      Hierarchy: 32,
      Hpa: 64,
      AnyAngle: 128,
    });
    expect(Version).toEqual({ initial: 1, totalPathfindCost: 2, usedPathfindMethods: 3, pathfindState: 4, current: 4 });
  });

  it("sets what is not given to 0", () => {
    expect(Object.values(new PathInformation())).toEqual([0, 0, 0, 0, 0, 0, 0]);
    expect(Object.values(new PathInformation({ distance: 3, state: undefined }))).toEqual([0, 0, 3, 0, 0, 0, 0]);
  });

  it("is written in 24 little-endian bytes", () => {
    expect(save(FIELDS)).toEqual(new Uint8Array(SAVED));
  });

  it.each([
    [1, 16, { totalCost: 0, methods: 0, state: 0 }],
    [2, 20, { methods: 0, state: 0 }],
    [3, 22, { state: 0 }],
    [4, 24, {}],
  ])("reads version %i from %i bytes, and from no fewer", (version, size, missing) => {
    const reader = new BinaryReader(SAVED, { version });
    expect({ ...PathInformation.deserialize(reader) }).toEqual({ ...FIELDS, ...missing });
    expect(reader.offset).toBe(size);
    for (let cut = 0; cut < size; cut++) {
      expectRefusal(() => load(SAVED.subarray(0, cut), { version }), "corrupt", "cut short");
    }
  });

  it("loads a pending record as obsolete, and keeps its other bits", () => {
    expect(load(save({ state: PathFlags.Pending })).state).toBe(PathFlags.Obsolete);
    expect(load(save({ state: 0xffff })).state).toBe(0xfffe);
  });

  const [amount, bits] = [fc.float({ noNaN: true }), fc.nat(0xffff)];
  const record = fc.record({
    origin: fc.integer(),
    destination: fc.integer(),
    distance: amount,
    duration: amount,
    totalCost: amount,
    methods: bits,
    state: bits.map((state) => state & ~PathFlags.Pending),
  });
  property("survives a save unchanged unless it is pending", record, 100, (fields) => {
    expect(load(save(fields))).toEqual({ ...fields });
  });

  it("renumbers every entity id but -1, on the way out and on the way in", () => {
    const bytes = save({ origin: 0, destination: -1 }, { mapEntity: (id) => id + 100 });
    expect(load(bytes, { mapEntity: (id) => id * 2 })).toMatchObject({ origin: 200, destination: -1 });
  });

  it("goes through a game's own writer and reader", () => {
    const tape: number[] = [];
    const [write, read] = [(value) => void tape.push(value), () => tape.shift()!];
    new PathInformation(FIELDS).serialize({ writeEntity: write, writeFloat32: write, writeUint16: write });
    const reader = { context: { version: 57 }, readEntity: read, readFloat32: read, readUint16: read };
    expect({ ...PathInformation.deserialize(reader) }).toEqual(FIELDS);
  });

  it("writes nothing if a field does not fit", () => {
    const writer = new BinaryWriter();
    const info = Object.assign(new PathInformation(FIELDS), { state: 0x10000 });
    expectRefusal(() => info.serialize(writer), "invalid-input", "state must be");
    expect(writer.length).toBe(0);
  });

  it.each([
    ['no option "cost"', () => new PathInformation({ cost: 1 } as any)],
    ["origin must be", () => new PathInformation({ origin: 1.5 })],
    ["distance must be", () => new PathInformation({ distance: "3" } as any)],
    ["writer.writeEntity must be", () => new PathInformation().serialize({} as any)],
    ["reader must be", () => PathInformation.deserialize(SAVED as any)],
    ["version must be", () => load(SAVED, { version: 0 })],
    ["mapEntity(7) must be", () => load(SAVED, { mapEntity: () => undefined })],
  ])("refuses misuse: %s", (text, misuse) => {
    expectRefusal(misuse, "invalid-input", text);
  });
});
