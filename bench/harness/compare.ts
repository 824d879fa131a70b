// Times two builds side by side. Each runs a suite in a process of its own. The two set up at the same time, but take
// turns within each round, so that a slow spell of the machine falls on both.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { THIS_CHECKOUT } from "./build.js";
import { advantage, type Row } from "./rows.js";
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

function compareRows(ours: Row, theirs: Row): Row {
  return {
    ...advantage(ours.work, ours.ours, { ...theirs.ours, name: "the other build" }),
    details: ours.details?.map((detail, i) => compareRows(detail, theirs.details![i])),
  };
}

/** A row for each of the suite's rows, whose ratio is this build's speed relative to the one in `other`. */
export async function compareBuilds(suite: string, settings: Settings, other: string): Promise<Row[]> {
  const children = [THIS_CHECKOUT, other].map((build) => startChild(suite, { ...settings, build }));
  try {
    let lines = await Promise.all(children.map((child) => child.next()));
    for (const order = [...children]; lines.includes("begin"); order.reverse()) {
      if (lines[0] !== lines[1]) throw new Error(`The two builds ran different numbers of rounds in ${suite}`);
      await shareRound(order);
      lines = await Promise.all(children.map((child) => child.resume()));
    }
    const [ours, theirs] = lines.map((line): Row[] => JSON.parse(line));
    return ours.map((row, i) => ({ ...compareRows(row, theirs[i]), target: LEAST_SPEED }));
  } finally {
    for (const child of children) child.kill();
  }
}
