import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import { buildSync } from "esbuild";
import fc from "fast-check";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { Graph, Grid } from "wayfare";
import { createPool } from "wayfare/workers";
import { coreOf } from "../../src/search/base-map.js";
import { script } from "../../src/workers/generated/node.js";
import { prepareFor, withRandomAlgorithm } from "../support/algorithms.js";
import { routeOf } from "../support/answer.js";
import { diceFrom, RUNS_FACTOR, seeds } from "../support/property.js";
import { applyEdit, randomEdit } from "../support/random-edits.js";
import { randomPathQuery } from "../support/random-queries.js";
import { WORLDS } from "../support/worlds.js";

const PAIRS = Array.from({ length: 400 }, (_, i) => [i, 1599 - i]);
const field = () => new Grid({ width: 40, height: 40 });
const start = (code = script) => new Worker(code, { eval: true });
const own = (map) => PAIRS.map((pair) => routeOf(map.findPath(...pair)));
const refusal = (code, mention = "") => ({ name: "WayfareError", code, message: expect.stringContaining(mention) });

/** A worker that exits in place of its reply to batch number `fatal`. */
const mortal = (fatal) =>
  start(`{
    const { parentPort } = require("node:worker_threads");
    const post = parentPort.postMessage.bind(parentPort);
    let batches = 0;
    parentPort.postMessage = (reply, transfer) =>
      reply.type === "answers" && ++batches === ${fatal} ? process.exit(7) : post(reply, transfer);
  } ${script}`);

async function open(map, options) {
  const pool = await createPool(map, { size: 2, ...options });
  onTestFinished(() => pool.close());
  return pool;
}

afterEach(() => void vi.useRealTimers());

describe("a pool", () => {
  it.each(Object.keys(WORLDS))("answers for the map as it was at each call, on %s", async (kind) => {
    for (const [original, seed] of fc.sample(fc.tuple(WORLDS[kind], seeds), {
      seed: 4,
      numRuns: Math.ceil(8 * RUNS_FACTOR),
    })) {
      const [map, model, dice] = [original.build(), original.clone(), diceFrom(seed)];
      // A worker that died of a wrong edit would be replaced, which would hide the fault.
      const createWorker = vi.fn(() => start());
      const pool = await open(map, { createWorker });
      const [expected, answers] = [[], []];
      for (let step = 0; step < 150; step++) {
        if (dice.chance(0.4)) applyEdit(map, model, randomEdit(model, dice));
        const { from, to, query } = withRandomAlgorithm(model, dice, randomPathQuery(model, dice));
        prepareFor(map, query);
        // Whether a goal is refused before the search depends on what a copy of the graph was asked before.
        if (kind === "graphs") {
          delete query.maxExpanded;
          delete query.maxCost;
        }
        expected.push(routeOf(map.findPath(from, to, query)));
        answers.push(pool.findPath(from, to, query));
        if (dice.chance(0.05)) await answers.at(-1);
      }
      expect((await Promise.all(answers)).map(routeOf)).toEqual(expected);
      expect(createWorker).toHaveBeenCalledTimes(2);
      await pool.close();
    }
  });

  it("sends the map once, then edits together and requests in batches", async () => {
    const [map, worker] = [field(), start()];
    const post = vi.spyOn(worker, "postMessage");
    const pool = await open(map, { size: 1, createWorker: () => worker });
    for (let y = 0; y < 30; y++) map.setCost(20, y, 9);
    await Promise.resolve();
    const sent = () => post.mock.calls.map(([order]) => order.type);
    expect(sent()).toEqual(["start", "edit"]);
    expect((await pool.findPaths(PAIRS)).map(routeOf)).toEqual(own(map));
    expect(new Set(sent().slice(2))).toEqual(new Set(["batch"]));
    expect(sent().length).toBeLessThan(PAIRS.length / 10);
    expect(await pool.findPaths([])).toEqual([]);
  });

  it("sends the map anew for a reload, in its place among the edits", async () => {
    const [map, worker] = [field(), start()];
    const post = vi.spyOn(worker, "postMessage");
    const pool = await open(map, { size: 1, createWorker: () => worker });
    map.setCost(1, 0, 1.25);
    coreOf(map).announce(() => ({ call: "reload", args: [], effect: 0 }));
    const before = pool.findPath(0, 1);
    map.setCost(1, 0, 1.5);
    expect((await Promise.all([before, pool.findPath(0, 1)])).map((path) => path.cost)).toEqual([1.25, 1.5]);
    expect(post.mock.calls.flatMap(([{ changes = [] }]) => changes.map(([call]) => call))).toEqual([
      "reload",
      "setCost",
    ]);
  });

  it("rejects only the request that is at fault", async () => {
    const pool = await open(Graph.fromEdges([0, 1].map((from) => ({ from, to: from + 1, cost: 3e38 }))), { size: 1 });
    const asks = [[0, 1], [0, 2], [0, 9], [0, 1, { algorithm: "jps" }], ...Array(20).fill([1, 2])];
    const outcomes = await Promise.allSettled(asks.map((ask) => pool.findPath(...ask)));
    const expected = ["found", "limit", "invalid-input", "unsupported", ...Array(20).fill("found")];
    expect(outcomes.map(({ value, reason }) => value?.status ?? reason.code)).toEqual(expected);
    await expect(pool.findPaths([[0, 1], [0]])).rejects.toMatchObject(refusal("invalid-input", "pairs[1]"));
  });

  it.each([[{ size: 0 }], [{ createWorker: 1 }], [{ workers: 2 }]])("refuses the options %o", async (options) => {
    await expect(createPool(field(), options)).rejects.toMatchObject(refusal("invalid-input", Object.keys(options)[0]));
  });

  it("rejects what is open, and all that follows, once closed", async () => {
    const pool = await open(field());
    const outcome = pool.findPaths(PAIRS).catch((error) => error);
    await Promise.resolve();
    await pool[Symbol.asyncDispose]();
    expect(await outcome).toMatchObject(refusal("disposed", "closed"));
    await expect(pool.findPath(0, 1)).rejects.toMatchObject(refusal("disposed", "closed"));
  });

  it("closes when its map is disposed", async () => {
    const pool = await open(field());
    const paths = pool.findPaths(PAIRS);
    pool.map.dispose();
    await expect(paths).rejects.toMatchObject(refusal("disposed", "map"));
    await expect(pool.findPath(0, 1)).rejects.toMatchObject(refusal("disposed", "map"));
  });

  it("keeps a process alive while it works, and no longer", () => {
    const contents = `
      import { Grid } from "./index.js";
      import { createPool } from "./workers/node.js";
      const pool = await createPool(new Grid({ width: 9, height: 1 }), { size: 2 });
      console.log((await pool.findPath(0, 8)).cost);
      pool.map.setCost(4, 0, 3);
      console.log((await pool.findPath(0, 8)).cost);`;
    const stdin = { contents, resolveDir: fileURLToPath(new URL("../../src", import.meta.url)) };
    const [{ text }] = buildSync({ stdin, bundle: true, format: "esm", platform: "node", write: false }).outputFiles;
    const options = { input: text, encoding: "utf8", timeout: 60_000, env: { ...process.env, FORCE_COLOR: "0" } };
    expect(execFileSync(process.execPath, ["--input-type=module"], options)).toBe("8\n10\n");
  });
});

describe("a worker", () => {
  it("that dies in mid-batch is replaced by one that has the edited map", async () => {
    const map = field();
    const createWorker = vi.fn(() => start()).mockImplementationOnce(() => mortal(2));
    const pool = await open(map, { size: 1, createWorker });
    map.setCosts({ x: 0, y: 20, width: 35, height: 1 }, Infinity);
    expect((await pool.findPaths(PAIRS)).map(routeOf)).toEqual(own(map));
    expect(createWorker).toHaveBeenCalledTimes(2);
  });

  it("that is killed while idle is replaced for the next request", async () => {
    const createWorker = vi.fn(() => start());
    const pool = await open(field(), { size: 1, createWorker });
    await createWorker.mock.results[0].value.terminate();
    pool.map.setCost(1, 0, 1.5);
    expect((await pool.findPath(0, 1)).cost).toBe(1.5);
  });

  it("that keeps dying rejects its requests, and the pool carries on", async () => {
    const createWorker = vi.fn(() => mortal(1));
    const pool = await open(field(), { size: 1, createWorker });
    await expect(pool.findPath(0, 1)).rejects.toMatchObject(refusal("limit", "code 7"));
    expect(createWorker).toHaveBeenCalledTimes(3);
    createWorker.mockImplementation(() => start());
    expect((await pool.findPath(0, 1)).cost).toBe(1);
  });

  it("that cannot be replaced rejects the requests", async () => {
    const createWorker = vi.fn(() => start("throw new Error('no room')")).mockImplementationOnce(() => mortal(1));
    const pool = await open(field(), { size: 1, createWorker });
    await expect(pool.findPaths(PAIRS)).rejects.toMatchObject(refusal("unsupported", "no room"));
  });

  it.each([
    ["no room", () => start("throw new Error('no room')")],
    ["must be a Worker", () => ({})],
    ["needs WebAssembly", () => start(`delete globalThis.WebAssembly; ${script}`)],
  ])("that cannot start fails createPool: %s", async (cause, createWorker) => {
    const error = await createPool(field(), { size: 2, createWorker }).catch((error) => error);
    expect(error).toMatchObject(refusal("unsupported", cause));
    expect(error.message).toContain("wayfare/worker");
  });

  it("that stays silent fails createPool", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const pool = createPool(field(), { size: 1, createWorker: () => start("setInterval(() => {}, 1000)") });
    vi.runAllTimers();
    await expect(pool).rejects.toMatchObject(refusal("unsupported", "did not answer"));
  });
});
