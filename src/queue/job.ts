import type { MapCore } from "../search/core.js";
import type { PathQuery } from "../search/query.js";
import type { Job, Request } from "./request.js";

export function jobOf(request: Request, sequence: number): Job {
  return { request, priority: request.priority, sequence, restarts: 0, reply: undefined, trial: undefined };
}

export const isLive = (job: Job): boolean => job.request.job === job;

/** What the job's next search is asked. */
export function queryOf({ request, trial }: Job, { elements }: MapCore): PathQuery {
  return trial?.queryFor(request.query, elements.areEdges) ?? request.query;
}
