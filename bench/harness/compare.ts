// Times two builds side by side. Each runs a suite in a process of its own. The two set up at the same time, but take
// turns within each round, so that a slow spell of the machine falls on both.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { THIS_CHECKOUT } from "./build.js";
import { advantage, SKIPPED, type Measure, type Row } from "./rows.js";
import type { Settings } from "./suite.js";

/** A row below this share of the other build's speed is flagged. */
export const LEAST_SPEED = 0.95;

/** Why a child has stopped: see `Turns`. */
export type Stop = "begin" | "pause" | "end";

interface Child {
  /** Waits for the next stop, or for the suite's rows as JSON. */
  next(): Promise<string>;
  /** Lets the child go on from a stop, and then waits as `next` does. */
  resume(): Promise<string>;
  kill(): void;
}

function startChild(suite: string, settings: Settings): Child {
  const script = fileURLToPath(new URL("compare-child.ts", import.meta.url));
  const child = spawn(process.execPath, [...process.execArgv, script, suite, JSON.stringify(settings)], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function next(): Promise<string> {
    const { done, value } = await lines.next();
    if (done) throw new Error(`${suite} failed on the build in ${settings.build}`);
    return value;
  }
  return {
    next,
    resume() {
      child.stdin.write("\n");
      return next();
    },
    kill: () => void child.kill(),
  };
}

/** Resumes one child at a time, until all have ended the round. */
async function shareRound(children: Child[]): Promise<void> {
  const waiting = [...children];
  for (let child = waiting.shift(); child; child = waiting.shift()) {
    if ((await child.resume()) === "pause") waiting.push(child);
  }
}

/** Compares each build's best result over its runs of one row. */
function compareRows(ours: Row[], theirs: Row[]): Row {
  const best = (runs: Row[]): Measure => runs.map((row) => row.ours).sort((a, b) => a.value - b.value)[0];
  const detailAt = (runs: Row[], i: number): Row[] => runs.map(({ details }) => details![i]);
  return {
    ...advantage(ours[0].work, best(ours), { ...best(theirs), name: "the other build" }),
    details: ours[0].details?.map((_, i) => compareRows(detailAt(ours, i), detailAt(theirs, i))),
  };
}

/** The suite's rows from this build, and from the one in `other`. */
async function runBoth(suite: string, settings: Settings, other: string): Promise<Row[][]> {
  const children = [THIS_CHECKOUT, other].map((build) => startChild(suite, { ...settings, build }));
  try {
    let lines = await Promise.all(children.map((child) => child.next()));
    for (const order = [...children]; lines.includes("begin"); order.reverse()) {
      if (lines[0] !== lines[1]) throw new Error(`The two builds ran different numbers of rounds in ${suite}`);
      await shareRound(order);
      lines = await Promise.all(children.map((child) => child.resume()));
    }
    return lines.map((line): Row[] => JSON.parse(line));
  } finally {
    for (const child of children) child.kill();
  }
}

/**
 * A row for each of the suite's rows, whose ratio is this build's speed relative to the one in `other`. Each run has
 * fresh processes, since one process can stay slower than another on the same code. A row that the other build
 * cannot run is left out.
 */
export async function compareBuilds(suite: string, settings: Settings, other: string, runs: number): Promise<Row[]> {
  const results: Row[][][] = [];
  while (results.length < runs) results.push(await runBoth(suite, settings, other));
  return results[0][0].flatMap(({ work }, i) => {
    const [ours, theirs] = [0, 1].map((build) => results.map((rows) => rows[build][i]));
    if (theirs[0].ours.name === SKIPPED.name) {
      console.error(`${suite}: skipped "${work}", which the other build cannot run`);
      return [];
    }
    return { ...compareRows(ours, theirs), target: LEAST_SPEED };
  });
}
