import { Grid, PathFlags, PathQueue } from "wayfare";
import { measureMemory, type Probe } from "../harness/memory.js";
import { nearPair, type Request } from "../harness/requests.js";
import { overhead, SKIPPED, type Row } from "../harness/rows.js";
import { baseline, type Settings } from "../harness/suite.js";
import { below, seededRandom } from "../maps/random.js";
import { generateScatter } from "../maps/tiles.js";

const SIZE = 512;
const HELD = 2000;
const PER_FRAME = 100;

const requestCount = ({ quick }: Settings): number => (quick ? 50_000 : 1_000_000);
const nameOf = (count: number): string => `${count.toLocaleString("en-US")} requests`;

/** Each frame moves a wall and replaces the oldest requests. */
function churn(count: number): unknown {
  const grid = new Grid(generateScatter(SIZE, 0.1));
  const queue = new PathQueue(grid);
  const random = seededRandom(4);
  const held: Request[] = [];
  for (let made = 1; made <= count; made++) {
    const oldest = held[made % HELD];
    if (oldest?.info.state === PathFlags.Pending) throw new Error(`Request ${oldest.id} was never answered`);
    oldest?.release();
    held[made % HELD] = queue.request(...nearPair(grid, 6, random), { maxCost: 20, algorithm: "astar" });
    if (made % PER_FRAME > 0) continue;
    grid.setCost(below(random, SIZE), below(random, SIZE), random() < 0.1 ? Infinity : 1);
    queue.update();
  }
  held.forEach((request) => request.release());
  return [grid, queue];
}

export const all: Probe = (settings) => () => churn(requestCount(settings));
export const tenth: Probe = (settings) => () => churn(requestCount(settings) / 10);

/** Released requests leave nothing behind: ten times as many need no more memory, map and queue included. */
export default function queueMemory(settings: Settings): Row[] {
  const many = measureMemory(import.meta.url, "all", settings);
  const few = baseline(settings, () => measureMemory(import.meta.url, "tenth", settings)) ?? SKIPPED;
  const count = requestCount(settings);
  const work = `${nameOf(count)} with edits, each released`;
  return [overhead(work, many, { ...few, name: nameOf(count / 10) }, { target: 1.1 })];
}
