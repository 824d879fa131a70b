import { describe, expect, it } from "vitest";
import { SearchState } from "wayfare";

const { NO_PARENT, STATUS_UNVISITED, STATUS_OPEN, STATUS_CLOSED } = SearchState;
const costing = (gCost) => new SearchState(gCost, 3, STATUS_OPEN);

describe("SearchState", () => {
  it("has the constants of the kernel's record", () => {
    expect([NO_PARENT, STATUS_UNVISITED, STATUS_OPEN, STATUS_CLOSED]).toEqual([-1, 0, 1, 2]);
  });

  it("starts unreached, and afresh each time", () => {
    SearchState.createDefault().gCost = 1;
    expect({ ...SearchState.createDefault() }).toEqual({ gCost: Infinity, parentId: -1, status: 0 });
  });

  it.each([
    [STATUS_UNVISITED, [true, false, false]],
    [STATUS_OPEN, [false, true, false]],
    [STATUS_CLOSED, [false, false, true]],
  ])("tells status %i from the others", (status, expected) => {
    const state = new SearchState(1, 0, status);
    expect([state.isUnvisited(), state.isOpen(), state.isClosed()]).toEqual(expected);
  });

  it.each([
    [0.3, Math.fround(0.3), true],
    [1e9, 1e9 + 900, true],
    [1e9, 1e9 + 1100, false],
    [1e-9, 2e-9, false],
    [0, -0, true],
    [Infinity, Infinity, true],
    [Infinity, 3e38, false],
  ])("compares the costs %d and %d to one part in a million", (a, b, equal) => {
    expect([costing(a).equals(costing(b)), costing(b).equals(costing(a))]).toEqual([equal, equal]);
  });

  it("compares parent and status exactly, and equals nothing of another kind", () => {
    const state = costing(5);
    const others = [new SearchState(5, 4, STATUS_OPEN), new SearchState(5, 3, STATUS_CLOSED), { ...state }, null, 5];
    for (const other of others) expect(state.equals(other)).toBe(false);
  });

  it("hashes parent and status, and not the cost", () => {
    expect(costing(1).hashCode()).toBe(costing(2).hashCode());
    const states = [-1, 0, 1, 2 ** 25].flatMap((parent) =>
      [0, 1, 2].map((status) => new SearchState(1, parent, status)),
    );
    expect(new Set(states.map((state) => state.hashCode())).size).toBe(states.length);
  });

  it("prints its fields", () => {
    expect(String(costing(2.5))).toBe("SearchState(gCost: 2.5, parentId: 3, status: open)");
  });
});
