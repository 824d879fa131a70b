// Memory never shrinks, so this test has a file, and with it a kernel, of its own.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, it } from "vitest";
import { Grid } from "wayfare";

it("frees a map that is dropped without dispose", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const probe = Grid.fromText("..").createSearch(0, 1);
  const [rounds, side] = [40, 300];
  const useAndDrop = () => new Grid({ width: side, height: side }).findCost(0, 1);
  for (let round = 0; round < rounds; round++) {
    useAndDrop();
    collect();
    await new Promise((resolve) => setTimeout(resolve, 1));
  }
  // Kept, their state arrays alone would take about three times this.
  expect(probe.states.bytes.buffer.byteLength).toBeLessThan((rounds * side * side * 12) / 4 + 2 ** 22);
});
