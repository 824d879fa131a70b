import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { BinaryReader, BinaryWriter } from "wayfare";
import { property } from "../support/property.js";
import { expectRefusal } from "../support/refusal.js";

describe("BinaryWriter and BinaryReader", () => {
  it.each([
    ["Uint8", 0xfe, "fe"],
    ["Uint16", 0x0102, "0201"],
    ["Int32", -2, "feffffff"],
    ["Uint32", 0xf1020304, "040302f1"],
    ["Float32", -2, "000000c0"],
    ["Float64", 1, "000000000000f03f"],
  ])("lay out %s little-endian", (type, value, hex) => {
    const writer = new BinaryWriter();
    writer[`write${type}`](value);
    expect(Buffer.from(writer.toBytes()).toString("hex")).toBe(hex);
    expect(new BinaryReader(Buffer.from(hex, "hex"))[`read${type}`]()).toBe(value);
  });

  const values = {
    Uint8: fc.nat(0xff),
    Uint16: fc.nat(0xffff),
    Int32: fc.integer(),
    Entity: fc.integer(),
    Uint32: fc.nat(0xffff_ffff),
    Float32: fc.float(),
    Float64: fc.double(),
    Bytes: fc.uint8Array({ maxLength: 300, size: "max" }),
  };
  const field = fc.oneof(...Object.entries(values).map(([type, value]) => fc.tuple(fc.constant(type), value as any)));
  property(
    "give back any run of fields, however the buffer grew",
    fc.array(field, { maxLength: 60, size: "max" }),
    100,
    (fields: [string, any][]) => {
      const writer = new BinaryWriter();
      for (const [type, value] of fields) writer[`write${type}`](value);
      const reader = new BinaryReader(writer.toBytes());
      expect(fields.map(([type, value]) => [type, reader[`read${type}`](value.length)])).toEqual(fields);
      expect(reader.remaining).toBe(0);
    },
  );

  it.each([
    ["Uint8", 256],
    ["Uint16", -1],
    ["Int32", 2 ** 31],
    ["Uint32", 0.5],
    ["Entity", NaN],
    ["Float32", undefined],
    ["Float64", null],
    ["Bytes", 3],
  ])("refuse to write %s from %s", (type, value) => {
    const writer = new BinaryWriter();
    expectRefusal(() => writer[`write${type}`](value), "invalid-input", `not ${value}`);
    expect(writer.length).toBe(0);
  });

  it("report a read past the end as corrupt, and stay where they were", () => {
    const reader = new BinaryReader(Uint8Array.of(1, 2, 3));
    expectRefusal(() => reader.readInt32(), "corrupt", "ends at byte 3");
    expectRefusal(() => reader.readBytes(1e12), "corrupt", "ends at byte 3");
    expect(reader.readUint16()).toBe(0x0201);
  });

  it("share no memory with their caller", () => {
    const writer = new BinaryWriter();
    writer.writeUint8(5);
    writer.toBytes().fill(0);
    const bytes = Buffer.from(writer.toBytes());
    const reader = new BinaryReader(bytes);
    bytes.fill(0);
    expect(reader.readUint8()).toBe(5);
  });

  it.each(["Uint8Array.of(9, 5).subarray(1)", "Uint8Array.of(5).buffer"])("read %s of another realm", (source) => {
    expect(new BinaryReader(runInNewContext(source)).readUint8()).toBe(5);
  });
});
