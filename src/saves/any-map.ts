import { Graph } from "../graph/graph.js";
import { Grid } from "../grid/grid.js";
import { kindOf } from "./envelope.js";

/** Loads a saved map of either kind. */
export function mapFromBytes(bytes: Uint8Array): Graph | Grid {
  return kindOf(bytes) === "grid" ? Grid.fromBytes(bytes) : Graph.fromBytes(bytes);
}
