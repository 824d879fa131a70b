// Runs scripts/build.js in a small project whose steps are stand-ins.
import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { beforeEach, expect, it } from "vitest";
import { folderOf } from "./folder.js";

const script = fileURLToPath(new URL("../../scripts/build.js", import.meta.url));
let cwd: string;

function build(...flags: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [script, ...flags], { cwd, encoding: "utf8" });
  return { status, log: stderr + stdout };
}

beforeEach(() => {
  cwd = folderOf({
    "src/index.ts": "first",
    "assembly/index.ts": "",
    "scripts/build-kernel.js": 'require("fs").cpSync("assembly", "src/kernel/generated", { recursive: true });',
    "scripts/build-worker.js": "",
    "node_modules/rollup/dist/bin/rollup":
      'require("fs").cpSync("src/index.ts", "dist/index.js"); console.log("bundled");',
  });
  build();
});

it("does nothing when dist/ is up to date, unless it is forced", () => {
  expect(build()).toEqual({ status: 0, log: "" });
  expect(build("--force").log).toContain("bundled");
});

it.each(["src/index.ts", "assembly/new.ts", "rollup.config.js", "dist/index.js"])(
  "builds quietly after a change to %s",
  (file) => {
    writeFileSync(join(cwd, file), "second");
    expect(build()).toEqual({ status: 0, log: "Building wayfare…\n" });
  },
);

it("builds when dist/ is missing", () => {
  rmSync(join(cwd, "dist"), { recursive: true });
  build();
  expect(readFileSync(join(cwd, "dist/index.js"), "utf8")).toBe("first");
});

it("shows the log of a step that fails, and tries again the next time", () => {
  writeFileSync(join(cwd, "scripts/build-worker.js"), 'throw new Error("bad syntax");');
  const failure = { status: 1, log: expect.stringContaining("bad syntax") };
  expect([build(), build()]).toEqual([failure, failure]);
});
