/** @module wayfare */
export { type ErrorCode, WayfareError } from "./base/errors.js";
export { Graph } from "./graph/graph.js";
export type * from "./graph/routes/types.js";
export type * from "./graph/types.js";
export { Grid } from "./grid/grid.js";
export type * from "./grid/types.js";
export { init } from "./kernel/instance.js";
export { PathQueue } from "./queue/queue.js";
export type * from "./queue/types.js";
export { BinaryReader } from "./records/binary-reader.js";
export { BinaryWriter } from "./records/binary-writer.js";
export { PathFlags, PathMethod, Version } from "./records/flags.js";
export { PathInformation } from "./records/path-information.js";
export { SearchState } from "./records/search-state.js";
export type { AnyMap } from "./search/base-map.js";
export type * from "./search/trip-types.js";
export type * from "./search/types.js";
