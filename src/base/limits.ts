import { WayfareError } from "./errors.js";

/** Most nodes or cells in one map. */
export const MAX_NODES = 2 ** 25;
/** Most edges in one graph. */
export const MAX_EDGES = 2 ** 26;
/** Most points in the shapes of one graph. */
export const MAX_SHAPE_POINTS = 2 ** 25;
/** Most points, and most triangles, that a navigation mesh is made of. */
export const MAX_MESH_POINTS = 2 ** 22;
/** The largest coordinate of a navigation mesh. */
export const MAX_MESH_COORDINATE = 1e12;
/** Most turns and sequences that are set in one graph. */
export const MAX_TURN_RULES = 2 ** 24;
/** Most agents in one crowd. */
export const MAX_AGENTS = 2 ** 24;
/** Most entries in one JavaScript `Map`. */
export const MAX_MAP_SIZE = 2 ** 24;
export const MAX_INT32 = 2 ** 31 - 1;
/** The largest finite float32. */
export const MAX_FLOAT32 = 3.4028234663852886e38;

/** Refuses a size before anything is allocated for it. */
export function checkLimit(count: number, limit: number, what: string): void {
  if (count > limit) throw new WayfareError("limit", `${count} ${what} are more than the ${limit} that a map can hold`);
}

/** Refuses a finite cost at which the kernel's sums have stopped growing. */
export function checkTotal(cost: number): number {
  if (cost >= MAX_FLOAT32 && cost < Infinity)
    throw new WayfareError("limit", "A path costs more than float32 can hold");
  return cost;
}
