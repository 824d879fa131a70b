// Checks agents' routes against edits, within a budget. One that is not yet checked still stops where its way is closed.
import type { Budget } from "../queue/budget.js";
import type { Motion } from "./motion.js";

/** Each update does so much checking, whatever its budget. A step on a graph counts as 1. */
const FREE_WORK = 2 ** 14;
/** So much takes about as long as an expansion. */
const WORK_PER_EXPANSION = 8;

/** It takes up to half of what is left. */
export function checkRoutes(motion: Motion, budget: Budget): void {
  motion.checkSome(FREE_WORK);
  const [until, least] = [budget.isTimed ? budget.halfTime : 0, budget.expansions / 2];
  while (motion.hasUnchecked && budget.remains && (!until || performance.now() < until)) {
    const spare = least === Infinity ? least : Math.floor(budget.expansions - least);
    if (spare < 1) return;
    const work = motion.checkSome(Math.min(spare * WORK_PER_EXPANSION, FREE_WORK));
    budget.spend(Math.min(Math.ceil(work / WORK_PER_EXPANSION), spare));
  }
}
