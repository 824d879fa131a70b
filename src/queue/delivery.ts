// Takes a reply to its request: checks it against the edits since its search began, and packs it.
import type { MapCore } from "../search/core.js";
import { TreeField } from "../search/field.js";
import type { Budget } from "./budget.js";
import type { HeldRoute, HeldRoutes } from "./held-route.js";
import { remediesOf } from "./invalidation.js";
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

function deliverRoute(job: Job, store: HeldRoutes, budget: Budget): Delivery | undefined {
  const { query } = job.request;
  if (job.trial && job.trial.cut >= 0) {
    const mended = job.trial.mend(job.reply!.answer.route!);
    job.reply = mended && { answer: { route: mended.route }, position: mended.position };
    if (!mended) return undefined;
  }
  const { answer, position } = job.reply!;
  const latest = (job.reply!.packing ??= new Packing(store, answer.route!, position, query.options));
  if (!(job.trial?.best?.advance(budget) ?? true) || !latest.advance(budget)) return undefined;
  job.reply = undefined;
  if (position === store.history.position && !job.trial) return { held: latest.route, position };
  const mayNowExist = (store.history.effectsSince(position) & remediesOf(query, latest.route)) !== 0;
  const given = (job.trial ??= new Trial()).judge(latest, mayNowExist);
  return given && deliveryOf(given);
}

/** A path that was turned down may be given after a later edit, as when a door opens again. */
export function deliverEarlier({ trial }: Job, budget: Budget): Delivery | undefined {
  const given = trial?.best?.advance(budget) ? trial.takeBest() : undefined;
  return given && deliveryOf(given);
}

/** Works on a job's reply. Returns `undefined` if the time runs out, or if it has dropped the reply as overtaken. */
export function deliver(job: Job, core: MapCore, store: HeldRoutes, budget: Budget): Delivery | undefined {
  const { answer, position } = job.reply!;
  if (answer.error) return { error: answer.error, position };
  return answer.tree ? deliverField(job, core, budget) : deliverRoute(job, store, budget);
}

/** Frees what a job has packed and not given. */
export function discardPacked({ reply, trial }: Job): void {
  reply?.packing?.discard();
  trial?.best?.discard();
}
