import { onTestFinished } from "vitest";
import { Grid, PathQueue } from "wayfare";

export const at = (x, y) => ({ x, y });
export const statesOf = (...requests) => requests.map(({ info }) => info.state);

/** A queue, and the ids that its `onChange` has seen. `map` may be rows of a grid, split by "/". */
export function scene(map, { onChange, ...options } = {}) {
  if (typeof map === "string") map = Grid.fromText(map.replaceAll("/", "\n"));
  const changed = [];
  const record = (request) => {
    changed.push(request.id);
    onChange?.(request);
  };
  return { map, changed, queue: new PathQueue(map, { ...options, onChange: record }) };
}

/** Lets promises that are ready settle. */
export const settle = () => new Promise((resolve) => setImmediate(resolve));

/**
 * For the rest of a test, time stands still but for `tick` ms at each look at the clock, and what is added to `now`.
 */
export function mockClock(tick = 1) {
  const clock = { now: 0 };
  performance.now = () => (clock.now += tick);
  onTestFinished(() => void delete performance.now);
  return clock;
}

/** Updates until nothing is pending, with `before(frame)` ahead of each update. Returns how many updates that took. */
export function framesUntilIdle(queue, budget, before, most = 1000) {
  let frames = 0;
  for (; queue.pending > 0; frames++) {
    if (frames >= most) throw new Error(`A request is still pending after ${most} updates`);
    before?.(frames);
    queue.update(budget);
  }
  return frames;
}

/** A corridor that winds through `rows` rows of a grid. Its ends are the first cell and the one that is returned. */
export function winding(width, rows) {
  const wall = "#".repeat(width - 1);
  const row = (_, y) => (y % 2 === 0 ? ".".repeat(width) : y % 4 === 1 ? `${wall}.` : `.${wall}`);
  const map = Grid.fromText(Array.from({ length: 2 * rows - 1 }, row).join("\n"));
  return { map, goal: at(rows % 2 === 1 ? width - 1 : 0, 2 * rows - 2) };
}
