/** @module wayfare/navmesh */
export { NavMesh } from "./navmesh.js";
export type * from "./types.js";
