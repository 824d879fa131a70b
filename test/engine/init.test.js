import { readFileSync } from "node:fs";
import { afterEach, describe, expect, it, vi } from "vitest";

const { Instance, Module } = WebAssembly;
const route = ({ Grid }) => Grid.fromText("..#..\n.....", { moves: 4 }).findCost(0, 4);
const roadRoute = ({ Graph }) => new Graph({ nodeCount: 3, from: [0, 1], to: [1, 2], cost: [3, 4] }).findCost(0, 2);
const wholeKernel = new Module(readFileSync(new URL("../../build/kernel.wasm", import.meta.url)));

/** A copy of the package whose kernel has not started. */
function importAfresh() {
  vi.resetModules();
  return import("wayfare");
}

/** Replaces parts of the WebAssembly API, as a strict host does. */
function forbid(...names) {
  for (const name of names) {
    const refuse = () => {
      throw new RangeError(`WebAssembly.${name} is not allowed here`);
    };
    vi.stubGlobal("WebAssembly", {
      __proto__: WebAssembly,
      [name]: new Proxy(WebAssembly[name], { construct: refuse, apply: refuse }),
    });
  }
}

/** Returns a list that collects the module of every instance made synchronously. */
function watchInstances() {
  const modules = [];
  const construct = (_, [module, imports]) => (modules.push(module), new Instance(module, imports));
  vi.stubGlobal("WebAssembly", { __proto__: WebAssembly, Instance: new Proxy(Instance, { construct }) });
  return modules;
}

afterEach(() => vi.unstubAllGlobals());

describe("the kernel", () => {
  it.each([
    ["a grid", [route, roadRoute], [6, 7]],
    ["a graph", [roadRoute, route], [7, 6]],
  ])("starts one module with the first map of each kind, from %s on", async (_, [first, second], costs) => {
    const modules = watchInstances();
    const wayfare = await importAfresh();
    expect(modules).toHaveLength(0);
    expect([first(wayfare), first(wayfare), modules.length]).toEqual([costs[0], costs[0], 1]);
    expect([second(wayfare), second(wayfare), modules.length]).toEqual([costs[1], costs[1], 2]);
    expect([first(wayfare), modules.length]).toEqual([costs[0], 2]);
  });

  it("starts through init where the synchronous way is forbidden", async () => {
    forbid("Module", "Instance");
    const wayfare = await importAfresh();
    expect(() => route(wayfare)).toThrow(wayfare.WayfareError);
    expect(() => route(wayfare)).toThrow("init");
    await wayfare.init();
    expect([route(wayfare), roadRoute(wayfare)]).toEqual([6, 7]);
  });

  it("starts from a given module where compiling is forbidden", async () => {
    forbid("Module", "compile");
    const wayfare = await importAfresh();
    await wayfare.init(wholeKernel);
    expect([route(wayfare), roadRoute(wayfare)]).toEqual([6, 7]);
  });

  it.each([
    ["the inlined code", undefined],
    ["a given module", wholeKernel],
  ])("starts the rest from %s beside a grid, and leaves the grid's tables alone", async (_, source) => {
    const wayfare = await importAfresh();
    const grid = wayfare.Grid.fromText("......\n.####.\n...#..\n.#...#");
    const answers = () => ["astar", "jps"].map((algorithm) => grid.findPath(0, 22, { algorithm }).toJSON());
    const before = answers();
    forbid("Module", "Instance");
    await wayfare.init(source);
    expect([roadRoute(wayfare), answers()]).toEqual([7, before]);
  });

  it("keeps its maps when init is called again, or was under way", async () => {
    const { Grid, init } = await importAfresh();
    const starting = Promise.all([init(), init()]);
    const grid = Grid.fromText(".23");
    await starting;
    await init();
    expect([route({ Grid }), grid.findCost(0, 2)]).toEqual([6, 5]);
  });

  it.each([
    ["something that is no module", "kernel.wasm"],
    ["another program's module", new Module(Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0))],
  ])("refuses %s, and can still start", async (_, source) => {
    const wayfare = await importAfresh();
    await expect(wayfare.init(source)).rejects.toMatchObject({ name: "WayfareError", code: "invalid-input" });
    expect(route(wayfare)).toBe(6);
  });
});
