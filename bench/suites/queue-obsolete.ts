import { Grid, PathFlags, PathQueue } from "wayfare";
import { nearPair } from "../harness/requests.js";
import { overhead, type Measure, type Row } from "../harness/rows.js";
import { LEAST_SAMPLE } from "../harness/samples.js";
import type { Settings } from "../harness/suite.js";
import { inTurn } from "../harness/turns.js";
import { seededRandom } from "../maps/random.js";
import { generateEmpty } from "../maps/tiles.js";

const SIZE = 1024;
/** The row of the cells that are closed. All paths are spread over the map, but only CROSSING cross each of them. */
const ROW = SIZE / 2;
const CROSSING = 5;
const COLUMNS = Array.from({ length: LEAST_SAMPLE }, (_, i) => 5 * (i + 1));

/** The median time to close a cell and find the paths that this makes obsolete. */
function timeClosing(held: number, rounds: number): Measure {
  const grid = new Grid(generateEmpty(SIZE));
  let changes = 0;
  const queue = new PathQueue(grid, { onChange: () => void changes++ });
  const sites = COLUMNS.map((x) => ({
    x,
    requests: Array.from({ length: CROSSING }, (_, i) => queue.request({ x, y: ROW - 2 - i }, { x, y: ROW + 8 - i })),
  }));
  const random = seededRandom(3);
  while (queue.pending < held) {
    const [from, to] = nearPair(grid, 32, random);
    if (from < ROW * SIZE === to < ROW * SIZE && [from, to].every((cell) => Math.floor(cell / SIZE) !== ROW)) {
      queue.request(from, to);
    }
  }

  const times: number[] = [];
  function runRound(): void {
    for (const { x, requests } of sites) {
      queue.update();
      changes = 0;
      const start = performance.now();
      grid.setCost(x, ROW, Infinity);
      queue.update({ expansions: 0 });
      times.push(performance.now() - start);
      if (changes !== CROSSING || requests.some(({ info }) => info.state !== PathFlags.Obsolete)) {
        throw new Error(`Closing ${x}, ${ROW} changed ${changes} requests: expected the ${CROSSING} that cross it`);
      }
      grid.setCost(x, ROW, 1);
      for (const request of requests) request.requeue();
    }
  }
  for (let round = 0; round < rounds; round++) inTurn(runRound);
  grid.dispose();
  const value = times.sort((a, b) => a - b)[times.length >> 1];
  return {
    name: `${held.toLocaleString("en-US")} paths`,
    value,
    unit: "ms",
    sample: { count: sites.length, of: "edits", rounds },
  };
}

/** Finding obsolete paths takes time that follows the paths an edit touches, not all that are held. */
export default function queueObsolete({ quick, rounds }: Settings): Row[] {
  const held = quick ? 2000 : 10_000;
  const time = (count: number): Measure => timeClosing(count, 2 * rounds);
  time(held); // Warms up.
  const [few, many] = [time(held), time(10 * held)];
  return [overhead(`close a cell under ${many.name}, ${CROSSING} of which cross it`, many, few, { target: 2 })];
}
