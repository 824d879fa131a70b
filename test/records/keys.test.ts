import { expect, it } from "vitest";
import { ByteReader, ByteWriter } from "../../src/records/bytes.js";
import { Keys } from "../../src/records/keys.js";
import { diceFrom } from "../support/property.js";

it("finds keys as a Map does, among runs, gaps and odd texts, and after a save", () => {
  const { below, pick, list } = diceFrom(2);
  for (let run = 0; run < 40; run++) {
    const [keys, nodeOfKey, start, runLength] = [new Keys(), new Map(), below(3), pick([0, 5, 200])];
    const draw = () => list(0, 5, () => pick(["a", "0", "1", "é", "😀", " "])).join("");
    const keyOfNode = Array.from({ length: below(2000) }, (_, node) => {
      const key = node < runLength ? String(start + node) : draw();
      if (nodeOfKey.has(key)) expect(() => keys.add(key, node)).toThrow("same key");
      if (nodeOfKey.has(key) || (node >= runLength && below(8) === 0)) return undefined;
      keys.add(key, node);
      nodeOfKey.set(key, node);
      return key;
    });
    const writer = new ByteWriter();
    keys.write(writer);
    const asked = [...nodeOfKey.keys(), ...Array.from({ length: 200 }, draw)];
    for (const each of [keys, Keys.read(new ByteReader(writer.written), keyOfNode.length)]) {
      expect(keyOfNode.map((_, node) => each.keyOf(node))).toEqual(keyOfNode);
      expect(asked.map((key) => each.nodeOf(key))).toEqual(asked.map((key) => nodeOfKey.get(key)));
    }
  }
});
