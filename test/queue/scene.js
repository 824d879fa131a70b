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
