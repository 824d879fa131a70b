import type { TreeField } from "../search/field.js";
import type { Route } from "../search/route.js";
import type { ShortestPathTree } from "../search/tree.js";
import type { Packing } from "./packing.js";

/** What a search came to: one of these. */
export interface Answer {
  route?: Route;
  tree?: ShortestPathTree;
  error?: Error;
}

/** An answer on its way to its request. */
export interface Reply {
  answer: Answer;
  /** The position in the history that it is true of. */
  position: number;
  /** What is being made of it. */
  packing?: Packing;
  field?: TreeField;
}
