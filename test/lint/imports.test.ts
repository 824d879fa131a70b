// Runs the project's own ESLint configuration on small trees of files.
import { posix, relative } from "node:path";
import { ESLint } from "eslint";
import { describe, expect, it } from "vitest";
import config from "../../eslint.config.js";
import { folderOf } from "../release/folder.js";

async function lint(files: Record<string, string>, rule: string): Promise<string[]> {
  const root = folderOf(files);
  const overrideConfig = [...config, { settings: { root } }];
  const results = await new ESLint({ cwd: root, overrideConfigFile: true, overrideConfig }).lintFiles(".");
  return results.flatMap(({ filePath, messages }) =>
    messages
      .filter(({ ruleId, fatal }) => fatal || ruleId === `imports/${rule}`)
      .map(({ line, message }) => `${relative(root, filePath)}:${line} ${message}`),
  );
}

function lintImport(from: string, to: string): Promise<string[]> {
  const specifier = posix.relative(posix.dirname(from), to) + (from.startsWith("src/") ? ".js" : "");
  return lint({ [`${from}.ts`]: `import "./${specifier}";`, [`${to}.ts`]: "" }, "layers");
}

const FORMS = [
  'import { b } from "PATH";',
  'import type { B } from "PATH";',
  'import { type B } from "PATH";',
  'export { b } from "PATH";',
  'export * from "PATH";',
  'export type * from "PATH";',
  'export type A = import("PATH").B;',
  'export const load = () => import("PATH");',
];

describe("layers", () => {
  it.each([
    ["src/records/a", "src/base/text/b"],
    ["src/graph/edits/a", "src/graph/b"],
    ["src/grid/a", "src/search/b"],
    ["src/search/a", "src/kernel/generated/bindings"],
    ["src/kernel/generated/a", "src/graph/b"],
    ["src/index", "src/queue/b"],
    ["src/workers/a", "src/index"],
    ["src/formats/svg/a", "src/index"],
    ["src/formats/a", "src/records/b"],
    ["src/cli/a", "src/formats/index"],
    ["assembly/grid/a", "assembly/hierarchy/b"],
  ])("let %s import %s", async (from, to) => {
    expect(await lintImport(from, to)).toEqual([]);
  });

  it.each([
    ["src/base/text/a", "src/records/b"],
    ["src/records/a", "src/kernel/b"],
    ["src/kernel/a", "src/search/b"],
    ["src/search/a", "src/graph/b"],
    ["src/graph/a", "src/grid/b"],
    ["src/grid/a", "src/graph/b"],
    ["src/grid/a", "src/queue/b"],
    ["src/queue/a", "src/index"],
    ["src/index", "src/workers/b"],
    ["src/workers/a", "src/formats/index"],
    ["src/formats/a", "src/graph/b"],
    ["src/formats/a", "src/kernel/generated/bindings"],
    ["src/cli/a", "src/formats/detect"],
    ["src/cli/a", "src/search/b"],
    ["src/graph/a", "assembly/search/b"],
    ["assembly/search/a", "assembly/hierarchy/b"],
    ["assembly/hierarchy/a", "assembly/graph/b"],
    ["assembly/graph/a", "assembly/grid/b"],
  ])("keep %s from importing %s", async (from, to) => {
    expect(await lintImport(from, to)).toEqual([expect.stringContaining(`may not import ${to}.ts`)]);
  });

  it.each(FORMS)("hold for %s", async (form) => {
    expect(await lint({ "src/base/a.ts": `\n${form.replace("PATH", "../grid/b.js")}` }, "layers")).toEqual([
      "src/base/a.ts:2 src/base may not import src/grid/b.ts. It may import base.",
    ]);
  });

  it.each(["src/unknown/a.ts", "src/a.ts", "assembly/order/a.ts", "assembly/a.ts"])("must list %s", async (path) => {
    expect(await lint({ [path]: "" }, "layers")).toEqual([expect.stringContaining("has no layer")]);
  });

  it("allow other packages, but not the package's own name", async () => {
    expect(await lint({ "src/base/a.ts": 'import "pako";\nimport "wayfare";' }, "layers")).toEqual([
      'src/base/a.ts:2 Import the source file, not "wayfare".',
    ]);
  });
});

describe("circles", () => {
  it.each(FORMS)("are found through %s", async (form) => {
    const files = { "src/base/a.ts": form.replace("PATH", "./b.js"), "src/base/b.ts": 'import "./a.js";' };
    expect(await lint(files, "no-circle")).toHaveLength(2);
  });

  it("are named in full, on their own files alone", async () => {
    const files = {
      "assembly/grid/a.ts": '@inline export function f(): void {}\nimport { b } from "./b";',
      "assembly/grid/b.ts": 'export * from "./c";',
      "assembly/grid/c/index.ts": 'import { f } from "../a";',
      "assembly/grid/user.ts": 'import { f } from "./a";',
    };
    const faults = await lint(files, "no-circle");
    expect(faults).toHaveLength(3);
    expect(faults).toContain(
      "assembly/grid/a.ts:2 These imports form a circle: assembly/grid/a.ts → assembly/grid/b.ts → assembly/grid/c/index.ts → assembly/grid/a.ts",
    );
  });

  it("do not include two routes to one file, comments or generated files", async () => {
    const files = {
      "src/kernel/a.ts": 'import "./b.js"; import "./c.js"; import "./generated/d.js";',
      "src/kernel/b.ts": 'import "./c.js";',
      "src/kernel/c.ts": '// import "./a.js";',
      "src/kernel/generated/d.ts": 'import "../a.js";',
    };
    expect(await lint(files, "no-circle")).toEqual([]);
  });
});
