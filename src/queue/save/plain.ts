// The requests of a queue of format 1 or 2, whose routes are not packed.
import type { ByteReader } from "../../records/bytes.js";
import type { NodeCore } from "../../search/core.js";
import type { PathQuery } from "../../search/query.js";
import { reasonOf } from "../../search/reason.js";
import type { Route } from "../../search/route.js";
import { readPlainQuery } from "../../search/saved-query.js";
import { checkRoute, readPlainRoute } from "../../search/saved-route.js";
import { PathFlags } from "../../records/flags.js";
import { jobOf } from "../job.js";
import type { Job } from "../request.js";
import { checkLoadedQuery, type Loading, restore, STATES } from "./requests.js";
import { edgeCountOf, holdAsItIs } from "./routes.js";

function readAnswer(reader: ByteReader, core: NodeCore, query: PathQuery): Route {
  const route = readPlainRoute(reader, core.geometry);
  if (reader.version < 2 && route.status === "unreachable") {
    // Format 1 holds no reasons.
    core.searcher.start({ ...query, options: { ...query.options, algorithm: "dijkstra" } }, "cost");
    route.reason = reasonOf(core.searcher.attempt, query);
  }
  checkRoute(route, core.places.nodeCount, edgeCountOf(core));
  return route;
}

/** Returns a job for each request that was pending. `isEdited` means something only in a save that has a failure. */
export function readPlainRequests(reader: ByteReader, loading: Loading, isEdited: () => boolean): Job[] {
  const queue = loading.state;
  const [core, { routes }] = [queue.core.withNodes("saves of this format"), queue];
  const jobs: Job[] = [];
  let lastId = 0;
  let edited: boolean | undefined;
  reader.list(() => {
    const [id, priority, state] = [reader.f64(), reader.f64(), reader.choice(STATES, "a state")];
    const isOvertaken = reader.flag() || (state === PathFlags.Failed && (edited ??= isEdited()));
    const query = checkLoadedQuery(core, readPlainQuery(reader));
    const held = reader.optional(() => holdAsItIs(routes, readAnswer(reader, core, query), query.options));
    const request = restore(loading, { id, priority, state, query, held, isOvertaken }, lastId);
    lastId = id;
    if (state === PathFlags.Pending) jobs.push(jobOf(request, queue.nextSequence++));
  });
  return jobs;
}
