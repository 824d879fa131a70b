// What passes between a pool and a worker. A worker runs its commands in turn, and sends one reply for each batch.
import { DEFAULT_OPTIONS, type End, type Options, type PathQuery, type Location } from "../search/query.js";
import type { ShortestPathTree } from "../search/tree.js";
import type { MatrixQuery } from "../search/trip-types.js";

/** A bare node stands for one end with no cost of its own, since numbers are far cheaper to clone than objects. */
type PackedEnds = number | readonly End[];

type PathTask = [kind: "path", from: PackedEnds, to: PackedEnds, options: Options | undefined];
type MatrixTask = [kind: "matrix", sources: Location[], targets: Location[], query: MatrixQuery];
type FieldTask = [kind: "field", query: PathQuery, reversed: boolean, until: Location[] | undefined];

/**
 * One piece of work. Its kind says what the worker writes for it: a route, or a matrix's float32 values row by row. A
 * field's tree is sent beside the bytes.
 */
export type Task = PathTask | MatrixTask | FieldTask;

/** A method of the map and its arguments, or "reload" and the bytes of the whole map. */
export type Change = [call: string, args: unknown[]];

export type Command =
  | { type: "start"; stamp: string; bytes: Uint8Array }
  | { type: "edit"; changes: Change[] }
  | { type: "batch"; tasks: Task[] };

/**
 * A worker says "loading" at once, since a large map may take long. `lock` names a Web Lock that the worker holds while
 * it lives. `bytes` hold an outcome for each task of a batch. `trees` are those of its fields, in order. Their
 * arrays are transferred, so the main thread copies none of them.
 */
export type Reply =
  | { type: "loading" }
  | { type: "ready"; lock: string | undefined }
  | { type: "answers"; bytes: Uint8Array; trees: ShortestPathTree[] };

function packEnds(ends: readonly End[]): PackedEnds {
  return ends.length === 1 && ends[0].cost === 0 && typeof ends[0].at === "number" ? ends[0].at : ends;
}

function unpackEnds(ends: PackedEnds): readonly End[] {
  return typeof ends === "number" ? [{ at: ends, cost: 0 }] : ends;
}

export function pathTask({ from, to, options }: PathQuery): Task {
  return ["path", packEnds(from), packEnds(to), options === DEFAULT_OPTIONS ? undefined : options];
}

export function queryOf([, from, to, options = DEFAULT_OPTIONS]: PathTask): PathQuery {
  return { from: unpackEnds(from), to: unpackEnds(to), options };
}
