import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createRequire } from "node:module";
import { describe, expect, it } from "vitest";
import { MOST_FLOAT_BYTES, shortFloat, writeFloat } from "../../src/cli/floats.js";
import { diceFrom } from "../support/property.js";
import { json, read, wayfare, write } from "./shell.js";

describe("a large matrix", () => {
  const MATRIX = "matrix chain.csv --from-file places.txt";
  const keys = Array.from({ length: 60 }, (_, i) => `é${i}`);
  const files = {
    "chain.csv": `from,to,cost\n${keys.map((key, i) => `${key},é${i + 1},0.1`).join("\n")}`,
    "places.txt": keys.join("\n"),
  };

  it("is summed up, and written in full", () => {
    write(files);
    expect(wayfare(MATRIX).out).toMatch(/^pairs {2}60 by 60, of which 1830 have a path\n.*--csv or --json\n$/);
    expect(wayfare(`${MATRIX} --csv out.csv`, () => {}).out).toMatch(/in out.csv\n$/);
    const rows = json(MATRIX).costs.map((row, i) => [keys[i], ...row]);
    expect(read("out.csv")).toBe(`${[["from", ...keys], ...rows].join("\n")}\n`);
  });

  it.skipIf(process.platform === "win32").each(["SIGINT", "SIGTERM", "SIGKILL"])(
    "leaves no hidden draft after %s",
    (signal) => {
      // The signal comes when the draft has been written, and not yet moved.
      const interrupt = `import fs from "node:fs"; import { syncBuiltinESMExports } from "node:module";
      const { renameSync } = fs;
      fs.renameSync = (...paths) => {
        process.kill(process.pid, "${signal}");
        renameSync(...paths);
      };
      syncBuiltinESMExports();`;
      write({ ...files, "interrupt.mjs": interrupt, "out.csv": "before" });
      const before = readdirSync(".");
      const loader = pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href;
      const main = fileURLToPath(new URL("../../src/cli/main.ts", import.meta.url));
      const flags = ["--import", loader, "--import", "./interrupt.mjs", main, ...`${MATRIX} --csv out.csv`.split(" ")];
      expect(spawnSync(process.execPath, flags).signal).toBe(signal);
      const left = readdirSync(".").filter((name) => !before.includes(name));
      expect(left).toEqual(signal === "SIGKILL" ? [expect.stringMatching(/^wayfare-.*\.partial$/)] : []);
      expect(read("out.csv").split("\n").length).toBe(signal === "SIGKILL" ? 1 : 62);
    },
  );
});

it("writes any float32 with the fewest digits that give it back", () => {
  const { below } = diceFrom(5);
  const anyBits = Uint32Array.from({ length: 50_000 }, () => below(0x7f80) * 2 ** 16 + below(2 ** 16));
  const usual = Array.from({ length: 100_000 }, () => below(1e9) / 10 ** below(13));
  const near = Array.from({ length: 40 }, (_, i) =>
    [1, 1 - 2 ** -24, 1 + 2 ** -23].map((factor) => factor * 10 ** (i - 18)),
  );
  const twos = Array.from({ length: 60 }, (_, i) => [1, 1 - 2 ** -24].map((factor) => factor * 2 ** (i - 25))).flat();
  const bytes = Buffer.alloc(MOST_FLOAT_BYTES + 1);
  const wrong = [
    ...new Float32Array(anyBits.buffer),
    ...Float32Array.from([0, ...usual, ...near.flat(), ...twos]),
  ].filter((value) => {
    const rounded = [6, 7, 8, 9].map((digits) => Number(value.toPrecision(digits)));
    const short = Number.isInteger(value) ? value : rounded.find((each) => Math.fround(each) === value);
    return (
      shortFloat(value) !== short ||
      bytes.toString("latin1", 1, writeFloat(new DataView(bytes.buffer), 1, value)) !== String(short)
    );
  });
  expect(wrong.slice(0, 5)).toEqual([]);
});
