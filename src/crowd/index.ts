/** @module wayfare/crowd */
export { Crowd } from "./crowd.js";
export type * from "./types.js";
