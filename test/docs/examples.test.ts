import { describe, expect, it } from "vitest";
import { blocks } from "./pages.js";
import { runExample } from "./run-example.js";

const SCRIPTS = ["js", "ts"];
/** Shell blocks are run by commands.test.ts, and the others hold no program. */
const OTHERS = ["sh", "text", "csv", "json", "jsonc", "toml", "http", "html"];

describe("the manual's examples", () => {
  for (const { name, code, excuse } of blocks.filter(({ language }) => SCRIPTS.includes(language))) {
    it(name, ({ skip }) => (excuse ? skip(excuse) : runExample(code)));
  }

  it("are all in a language that is known here", () => {
    expect(blocks.filter(({ language, excuse }) => !excuse && ![...SCRIPTS, ...OTHERS].includes(language))).toEqual([]);
  });
});

describe("an example fails on", () => {
  it.each([
    ["a wrong value", "[1 + 1]; // => [3]", "to deeply equal"],
    ["a wrong value on the next line", "1 + 1;\n// => 3", "to deeply equal"],
    ["a claim about a declaration", "const two = 2; // => 2", "follows no expression"],
    ["a claim that is never reached", "() => {\n1; // => 1\n};", "claims reached"],
    ["an error", "missing();", "missing is not defined"],
  ])("%s", async (_, code, message) => {
    await expect(runExample(code)).rejects.toThrow(message);
  });
});
