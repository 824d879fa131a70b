import fc from "fast-check";
import { expect, it } from "vitest";
import { ByteReader, ByteWriter } from "../../src/records/bytes.js";
import { readNumber, StringReader, StringWriter, unzigzag, writeNumber, zigzag } from "../../src/records/varint.js";
import { property } from "../support/property.js";

function bytesOf(write: (writer: ByteWriter) => void): number[] {
  const writer = new ByteWriter();
  write(writer);
  return [...writer.written];
}

it.each([
  [0, [0]],
  [127, [127]],
  [128, [128, 1]],
  [300, [172, 2]],
  [2 ** 32 - 1, [255, 255, 255, 255, 15]],
])("writes %i in groups of 7 bits, to bytes and to a string", (value, bytes) => {
  const writer = new StringWriter(8);
  writer.varint(value);
  const text = writer.take();
  const padded = [...bytes, ...Array(8 - bytes.length).fill(0)];
  expect([bytesOf((each) => each.varint(value)), Array.from(text, (c) => c.charCodeAt(0))]).toEqual([bytes, padded]);
  expect([new ByteReader(Uint8Array.from(bytes)).varint(), new StringReader(text).varint()]).toEqual([value, value]);
  expect(writer.take()).toBe("");
});

it("zigzags all of 32 bits", () => {
  const values = [0, -1, 1, -2, 2 ** 31 - 1, -(2 ** 31)];
  expect(values.map(zigzag)).toEqual([0, 1, 2, 3, 2 ** 32 - 2, 2 ** 32 - 1]);
  expect(values.map(zigzag).map(unzigzag)).toEqual(values);
});

it("writes a small whole number in one byte, and a float32 in five", () => {
  const sizes = [0, 63, 64, 0.5, Infinity].map((value) => bytesOf((writer) => writeNumber(writer, value)).length);
  expect(sizes).toEqual([1, 1, 2, 5, 5]);
});

const edgeCases = fc.constantFrom(2 ** 31 - 1, 2 ** 31, 2 ** 32, 2 ** -149, Infinity, -Infinity, NaN);
const numbers = fc.array(fc.oneof(fc.double(), fc.float(), fc.integer(), edgeCases));

property("any numbers are read as they were written, but for the sign of 0", numbers, 200, (values: number[]) => {
  const [bytes, text] = [new ByteWriter(), new StringWriter(15 * values.length)];
  for (const value of values) for (const sink of [bytes, text]) writeNumber(sink, value);
  for (const source of [new ByteReader(bytes.written), new StringReader(text.take())])
    expect(values.map(() => readNumber(source))).toEqual(values.map((value) => value + 0));
});

it("refuses a varint that runs past the end of the bytes", () => {
  expect(() => new ByteReader(Uint8Array.of(128, 128)).varint()).toThrow("past their end");
});
