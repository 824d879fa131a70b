// Takes a reply to its request: checks it against the edits since its search began, and packs it.
import type { MapCore } from "../search/core.js";
import { TreeField } from "../search/field.js";
import type { Options } from "../search/query.js";
import type { Route } from "../search/route.js";
import type { Budget } from "./budget.js";
import type { HeldRoute, HeldRoutes } from "./held-route.js";
import { effectsThatMayOpenPath } from "./invalidation.js";
import type { Job } from "./job.js";
import { Packing } from "./packing.js";
import { Trial } from "./trial.js";

/** What a request is given, and the position in the history from which edits may make that obsolete. */
export interface Delivery {
  held?: HeldRoute | TreeField;
  error?: Error;
  position: number;
}

/**
 * A field covers so much of the map that edits would overtake every new try. So it is given as it was found, and may
 * turn obsolete in the next update.
 */
function deliverField({ request, reply }: Job, core: MapCore, budget: Budget): Delivery | undefined {
  const held = (reply!.field ??= new TreeField(core, request.query, reply!.answer.tree!));
  const tree = TreeField.indexedTreeOf(held)!;
  return budget.repeat(() => tree.indexSome()) ? { held, position: reply!.position } : undefined;
}

const deliveryOf = ({ route, foundAt }: Packing): Delivery => ({ held: route, position: foundAt });

/**
 * Takes a detour. Once no cut is left, the route is packed at once, since edits meanwhile would cut it again. Returns
 * `undefined` if another search is needed.
 */
function mend(trial: Trial, detour: Route, options: Options, core: MapCore, routes: HeldRoutes): Packing | undefined {
  const mending = trial.mending!;
  const isTaken = mending.take(detour, core);
  if (isTaken && mending.findCut(routes)) return undefined;
  trial.mending = undefined;
  if (!isTaken) return undefined;
  const packing = new Packing(routes, mending.route, mending.foundAt, options);
  packing.run();
  return packing;
}

function deliverRoute(job: Job, core: MapCore, routes: HeldRoutes, budget: Budget): Delivery | undefined {
  const { query } = job.request;
  const reply = job.reply!;
  if (!(job.trial?.best?.run(budget) ?? true)) return undefined;
  let latest: Packing | undefined;
  if (job.trial?.mending) {
    latest = mend(job.trial, reply.answer.route!, query.options, core, routes);
  } else {
    latest = reply.packing ??= new Packing(routes, reply.answer.route!, reply.position, query.options);
    if (!latest.run(budget)) return undefined;
  }
  job.reply = undefined;
  if (!latest) return undefined;
  if (latest.foundAt === routes.history.position && !job.trial) return deliveryOf(latest);
  const mayNowExist = routes.history.effectsSince(latest.foundAt) & effectsThatMayOpenPath(query, latest.route);
  const given = (job.trial ??= new Trial()).judge(latest, mayNowExist !== 0);
  job.trial.mending?.findCut(routes);
  return given && deliveryOf(given);
}

/** A path that was turned down may be given after a later edit, as when a door opens again. */
export function deliverEarlier({ trial }: Job, budget: Budget): Delivery | undefined {
  const given = trial?.best?.run(budget) ? trial.takeBest() : undefined;
  return given && deliveryOf(given);
}

/** Works on a job's reply. Returns `undefined` if the time runs out, or if it has dropped the reply as overtaken. */
export function deliver(job: Job, core: MapCore, routes: HeldRoutes, budget: Budget): Delivery | undefined {
  const { answer, position } = job.reply!;
  if (answer.error) return { error: answer.error, position };
  return answer.tree ? deliverField(job, core, budget) : deliverRoute(job, core, routes, budget);
}

/** Frees what a job has packed and not given. */
export function discardPacked({ reply, trial }: Job): void {
  reply?.packing?.discard();
  trial?.best?.discard();
}
