import { modifierOf } from "./angles.js";
import type { Course, Junction } from "./course.js";
import { Rank } from "./street.js";
import type { Decision } from "./types.js";

const exitsAt = ({ branches }: Junction): Junction["branches"] =>
  branches.filter(({ isExit, street }) => isExit && !street.isRing);

/** Where several roads leave one node, those that turn further from the ring come first. */
function exitsBefore(junction: Junction): number {
  const { angle, branches } = junction;
  const ring = branches.find(({ isExit, street }) => isExit && street.isRing);
  return ring ? exitsAt(junction).filter((exit) => (exit.angle - angle) * (angle - ring.angle) > 0).length : 0;
}

/** Whether a road enters a one-way ring and another leaves it at the same node. */
function touchesRing({ from, onto, branches, isUTurn }: Junction): boolean {
  const rings = branches.filter(({ street }) => street.isRing);
  const isOneWay = rings.some(({ isExit }) => isExit) && rings.some(({ isExit }) => !isExit);
  return isOneWay && !isUTurn && !from.isRing && Math.min(from.rank, onto.rank) > Rank.Path;
}

/** The way round a roundabout that a step enters, or starts on; `undefined` if it does neither. */
export function roundaboutAt(course: Course, first: number): Decision | undefined {
  const entry = first > course.first ? course.junctionAt(first) : undefined;
  const entering = { type: "roundabout", modifier: modifierOf(entry?.angle ?? 0), first } as const;
  if (!course.streets[first].isRing)
    return entry && touchesRing(entry) ? { ...entering, exit: 1, last: first } : undefined;
  let [exit, last] = [1, first + 1];
  for (; last <= course.last; last++) {
    const junction = course.junctionAt(last);
    if (junction.isUTurn) break;
    if (!junction.onto.isRing) return { ...entering, exit: exit + exitsBefore(junction), last };
    exit += exitsAt(junction).length;
  }
  // The leg ends or turns back on the ring, which is worth a word only if it has just entered.
  return entry && !entry.from.isRing ? { ...entering, last: last - 1 } : undefined;
}
