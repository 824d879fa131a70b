// Takes a reply to its request: checks it against the edits since its search began, and packs it.
import type { MapCore } from "../search/core.js";
import { TreeField } from "../search/field.js";
import { withLeeway } from "../search/max-cost.js";
import type { Budget } from "./budget.js";
import type { HeldRoute, HeldRoutes } from "./held-route.js";
import { effectsThatMayOpenPath } from "./invalidation.js";
import type { Job } from "./request.js";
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
  const held = (reply!.field ??= new TreeField(core.withNodes("fields"), request.query, reply!.answer.tree!));
  const tree = TreeField.indexedTreeOf(held)!;
  return budget.repeat(() => tree.indexSome()) ? { held, position: reply!.position } : undefined;
}

const deliveryOf = ({ route, foundAt }: Packing): Delivery => ({ held: route, position: foundAt });

/** Takes a detour, and gives the route once no cut is left. */
function deliverMended(job: Job, core: MapCore): Delivery | undefined {
  const mending = job.trial!.mending!;
  const isTaken = mending.take(job.reply!.answer.route!, core);
  job.reply = undefined;
  if (isTaken && mending.findCut()) return undefined;
  job.trial!.mending = undefined;
  const { route, foundAt } = mending;
  if (isTaken && route.cost <= withLeeway(route.options.maxCost)) return { held: route, position: foundAt };
  mending.discard();
  return undefined;
}

function deliverRoute(job: Job, routes: HeldRoutes, budget: Budget): Delivery | undefined {
  const { query } = job.request;
  const { answer, position } = job.reply!;
  const latest = (job.reply!.packing ??= new Packing(routes, answer.route!, position, query.options));
  if (!(job.trial?.best?.run(budget) ?? true) || !latest.run(budget)) return undefined;
  job.reply = undefined;
  if (position === routes.history.position && !job.trial) return deliveryOf(latest);
  const mayNowExist = routes.history.effectsSince(position) & effectsThatMayOpenPath(query, latest.route);
  const given = (job.trial ??= new Trial()).judge(latest, mayNowExist !== 0);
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
  if (answer.tree) return deliverField(job, core, budget);
  return job.trial?.mending ? deliverMended(job, core) : deliverRoute(job, routes, budget);
}

/** Frees what a job has packed and not given. */
export function discardPacked({ reply, trial }: Job): void {
  reply?.packing?.discard();
  trial?.best?.discard();
  trial?.mending?.discard();
}
