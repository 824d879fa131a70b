import { combine } from "./combine.js";
import type { Course } from "./course.js";
import { verdictAt } from "./junction.js";
import { roundaboutAt } from "./roundabout.js";
import { isFerry, isHighway, isNamed, shareAName } from "./street.js";
import type { Decision } from "./types.js";

/** A name that lasts fewer metres than this before the next decision is not announced. */
const BRIEF_NAME = 40;

/** Whether a step is the first of some links that lead to a highway. */
function startsRamp({ streets }: Course, step: number): boolean {
  if (streets[step - 1].isLink || !streets[step].isLink) return false;
  while (streets[step + 1]?.isLink) step++;
  return streets[step + 1] ? isHighway(streets[step + 1]) : streets[step].kind === "motorway";
}

/** One for each junction or roundabout that calls for a word, after the departure. */
function singleDecisionsOn(course: Course): Decision[] {
  const decisions: Decision[] = [{ type: "depart", first: 0, last: course.first }];
  for (let step = course.first; step <= course.last; step++) {
    const junction = step > course.first ? course.junctionAt(step) : undefined;
    if (junction?.isUTurn) decisions.push({ type: "continue", modifier: "uturn", first: step, last: step });
    const staysOnRing = junction?.from.isRing && !junction.isUTurn;
    const roundabout = staysOnRing ? undefined : roundaboutAt(course, step);
    if (roundabout) {
      decisions.push(roundabout);
      step = roundabout.last;
    } else if (junction && !junction.isUTurn && !junction.onto.isRing) {
      const verdict = verdictAt(junction, startsRamp(course, step));
      if (verdict) decisions.push({ ...verdict, first: step, last: step });
    }
  }
  return decisions;
}

/** Leaves out each new name that is soon over, or that was the last one told, as after a nameless bridge. */
function withoutIdleNames(course: Course, decisions: readonly Decision[]): Decision[] {
  const { streets } = course;
  const kept: Decision[] = [];
  decisions.forEach((decision, i) => {
    const { type, first, last } = decision;
    if (type === "new name" && isFerry(streets[first - 1]) === isFerry(streets[last])) {
      const [told, next] = [streets[kept.at(-1)!.last], decisions[i + 1]];
      const isBrief = next !== undefined && course.metresBetween(last, next.first) < BRIEF_NAME;
      if (isBrief || !isNamed(streets[last]) || shareAName(told, streets[last])) return;
    }
    kept.push(decision);
  });
  return kept;
}

/** All that a leg calls for but its arrival. */
export const decisionsOn = (course: Course): Decision[] =>
  withoutIdleNames(course, combine(course, singleDecisionsOn(course)));
