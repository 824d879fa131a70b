import { Command, Option } from "commander";
import { describe, expect, it } from "vitest";
import { commandNames, compareNames, type Lists, manifestOffers, moduleOffers } from "../../scripts/release/names.js";
import { optionOffers } from "../../scripts/release/options.js";
import { checkFields } from "../../src/base/checks.js";

function compareOffers(released: Lists, present: Lists): string[] {
  return compareNames({ offers: released, requires: {}, choices: {} }, { offers: present, requires: {}, choices: {} });
}

describe("the manifest", () => {
  const main = { import: { types: "a.d.ts", default: "a.js" }, require: "a.cjs" };
  const released = { name: "a", bin: { a: "cli.js" }, exports: { ".": main, "./b": "b.js" } };

  it.each([
    [{ bin: {} }, ["package.json bin no longer has a"]],
    [{ exports: { ".": main } }, ["package.json exports ./b no longer has default"]],
    [{ exports: { ".": main, "./b": null } }, ["package.json exports ./b no longer has default"]],
    [{ exports: { ".": main, "./b": { node: "b.js" } } }, ["package.json exports ./b no longer has default"]],
    [{ exports: { ".": { import: main.import }, "./b": "b.js" } }, ["package.json exports . no longer has require"]],
    [
      { exports: { ".": { ...main, import: "a.js" }, "./b": "b.js" } },
      ["package.json exports . no longer has import+types"],
    ],
    [{ exports: { ".": { deno: "d.js", ...main }, "./b": { types: "b.d.ts", default: "c.js" }, "./d": "d.js" } }, []],
  ])("changed to %j gives %j", (change, faults) => {
    expect(compareOffers(manifestOffers(released), manifestOffers({ ...released, ...change }))).toEqual(faults);
  });
});

describe("a module", () => {
  const init = () => {};

  it.each([
    [{ Flags: { None: 0 } }, ["a no longer has init"]],
    [{ init, Flags: {} }, ["a Flags no longer has None=0"]],
    [{ init, Flags: { None: 1 } }, ["a Flags no longer has None=0"]],
    [{ init, Flags: { None: 0, Some: 1 }, more: 2 }, []],
  ])("changed to %j gives %j", (module, faults) => {
    expect(compareOffers(moduleOffers("a", { init, Flags: { None: 0 } }), moduleOffers("a", module))).toEqual(faults);
  });
});

describe("the options that are accepted at run time", () => {
  const offersOf = (...known: string[]) =>
    optionOffers({ find: async (options) => checkFields(options, known, "find") });

  it("may grow, but not shrink", async () => {
    const released = await offersOf("a", "b");
    expect(compareOffers(released, await offersOf("c", "b", "a"))).toEqual([]);
    expect(compareOffers(released, await offersOf("a"))).toEqual(["options of find no longer has b"]);
  });

  it("must be found by every probe", async () => {
    await expect(optionOffers({ find() {} })).rejects.toThrow("find did not list its options");
  });
});

describe("the command", () => {
  const FLAGS = {
    json: new Option("--json"),
    output: new Option("-o, --output <file>"),
    from: new Option("--from <place>").makeOptionMandatory(),
    by: new Option("--by <mode>").choices(["car", "foot"]),
  };

  function namesOf({ usage = "route <map> [more]", ...flags }: Record<string, any>) {
    const program = new Command("a");
    const command = program.command(usage);
    for (const option of Object.values({ ...FLAGS, ...flags })) if (option) command.addOption(option);
    return commandNames(program);
  }

  it.each([
    ["a no longer has route", { usage: "path <map> [more]" }],
    ["a route no longer has <2>", { usage: "route <map>" }],
    ["a route now requires <2>", { usage: "route <map> <more>" }],
    ["a route no longer has --json", { json: undefined }],
    ["a route no longer has --json", { json: new Option("--json <file>") }],
    ["a route no longer has -o=", { output: new Option("--output <file>") }],
    ["a route no longer has --output=", { output: new Option("-o, --output") }],
    ["a route now requires --output", { output: new Option("-o, --output <file>").makeOptionMandatory() }],
    ["a route now requires --to", { to: new Option("--to <place>").makeOptionMandatory() }],
    ["a route --by no longer accepts foot", { by: new Option("--by <mode>").choices(["car"]) }],
    ["a route --output now accepts only x", { output: new Option("-o, --output <file>").choices(["x"]) }],
  ])("fails with: %s", (fault, change) => {
    expect(compareNames(namesOf({}), namesOf(change))).toContain(`command ${fault}`);
  });

  it.each([
    ["a new flag", { kind: new Option("--kind <name>").choices(["x"]) }],
    ["a new optional argument", { usage: "route <map> [more] [most]" }],
    ["a new choice", { by: new Option("--by <mode>").choices(["car", "bike", "foot"]) }],
    ["a flag that takes any value", { by: new Option("--by <mode>") }],
    ["a flag that turns optional", { from: new Option("--from <place>") }],
    ["a switch that gains an optional value", { json: new Option("--json [file]") }],
  ])("passes %s", (_, change) => {
    expect(compareNames(namesOf({}), namesOf(change))).toEqual([]);
  });
});
