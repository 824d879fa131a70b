import type { MapCore } from "../search/core.js";
import type { TreeField } from "../search/field.js";
import type { PathQuery } from "../search/query.js";
import type { Route } from "../search/route.js";
import type { ShortestPathTree } from "../search/tree.js";
import type { Packing } from "./packing.js";
import type { Request } from "./request.js";
import type { Trial } from "./trial.js";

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

/** One turn of a request in the queue. It is void once it is no longer its request's `job`. */
export interface Job {
  request: Request;
  /** The request's own, at hand for the heap. */
  priority: number;
  /** Counts up, so that the first come is served first. */
  sequence: number;
  /** How often an edit or a `prepare` has made its search start again. */
  restarts: number;
  reply: Reply | undefined;
  /** Set once edits have overtaken an answer. */
  trial: Trial | undefined;
}

export function jobOf(request: Request, sequence: number): Job {
  return { request, priority: request.priority, sequence, restarts: 0, reply: undefined, trial: undefined };
}

export const isLive = (job: Job): boolean => job.request.job === job;

/** What the job's next search is asked. */
export function queryOf({ request, trial }: Job, { elements }: MapCore): PathQuery {
  return trial?.queryFor(request.query, elements.areEdges) ?? request.query;
}
