import { describe, expect, it, vi } from "vitest";
import { Grid } from "wayfare";
import { routeOf } from "../support/answer.js";
import { kept, town } from "./maps.js";

const model = town(120);
const [FROM, TO] = [242, 14_157];

/** Makes every slice of work seem to use up its time, however fast the machine is. */
function hurryClock({ onTestFinished }) {
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 20));
  onTestFinished(() => clock.mockRestore());
}

describe.for([
  ["a graph", () => model.build(), (map) => map.addEdge({ from: FROM, to: TO, cost: 0.5, length: 1 })],
  ["a grid", () => new Grid({ width: 120, height: 120 }), (map) => map.addLink(FROM, TO, 0.5)],
])("prepareAsync on %s", ([, build, addShortcut]) => {
  it("reports rising progress, lets the event loop turn, and builds what prepare does", async (context) => {
    hurryClock(context);
    const [map, twin, reports] = [kept(build()), kept(build()), []];
    let costMeanwhile;
    setTimeout(() => (costMeanwhile = map.findCost(FROM, TO)));
    await map.prepareAsync({ onProgress: (...args) => reports.push(args) });
    expect(costMeanwhile).toBe(twin.findCost(FROM, TO));
    const shares = reports.flat();
    expect(shares).toHaveLength(reports.length);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect([shares[0] >= 0, shares[0] < 1, shares.at(-1)]).toEqual([true, true, 1]);
    twin.prepare();
    expect([map.isPrepared(), map.revision]).toEqual([true, twin.revision]);
    expect(routeOf(map.findPath(FROM, TO))).toEqual(routeOf(twin.findPath(FROM, TO)));
  });

  it.for(["before", "meanwhile"])(
    "rejects with the reason of an abort %s, and changes nothing",
    async (when, context) => {
      hurryClock(context);
      const [map, controller, reason] = [kept(build()), new AbortController(), new Error("enough")];
      const saved = map.toBytes();
      if (when === "before") controller.abort(reason);
      const onProgress = (share) => share > 0 && controller.abort(reason);
      await expect(map.prepareAsync({ signal: controller.signal, onProgress })).rejects.toBe(reason);
      expect(map.isPrepared()).toBe(false);
      expect(Buffer.compare(map.toBytes(), saved)).toBe(0);
      await map.prepareAsync();
      expect(map.isPrepared()).toBe(true);
    },
  );

  it("takes in an edit made meanwhile", async (context) => {
    hurryClock(context);
    const map = kept(build());
    let edited = false;
    const onProgress = (share) => {
      if (edited || share === 0 || share === 1) return;
      edited = true;
      queueMicrotask(() => addShortcut(map));
    };
    await map.prepareAsync({ onProgress });
    expect([edited, map.isPrepared(), map.findCost(FROM, TO)]).toEqual([true, true, 0.5]);
  });

  it("rejects if the map is disposed meanwhile", async (context) => {
    hurryClock(context);
    const map = build();
    const preparing = map.prepareAsync();
    map.dispose();
    await expect(preparing).rejects.toMatchObject({ name: "WayfareError", code: "disposed" });
  });
});

it("prepareAsync ends, for two profiles at once, though costs change all the while", async (context) => {
  hurryClock(context);
  const graph = kept(model.build());
  const profiles = [undefined, { weights: { cost: 2, length: 1 } }];
  const { edges } = graph.findPath(FROM, TO);
  let count = 0;
  const traffic = setInterval(() => graph.setEdge(edges[count++ % edges.length], { cost: count % 30 }));
  await Promise.all(profiles.map((profile) => graph.prepareAsync({ profile }))).finally(() => clearInterval(traffic));
  expect(count).toBeGreaterThan(0);
  for (const profile of profiles) {
    const costBy = (algorithm) => graph.findCost(FROM, TO, { profile, algorithm });
    expect(costBy("hierarchy")).toBe(costBy("dijkstra"));
  }
});
