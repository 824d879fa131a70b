// Joins decisions that a person makes as one: across a dual carriageway, through a slip road, or over a staggered
// crossing.
import { angleBetween, BEND, modifierOf, SLIGHT, STRAIGHT } from "./angles.js";
import type { Course } from "./course.js";
import { rivalsAt } from "./junction.js";
import { isFerry, isNamed, shareAName } from "./street.js";
import type { Decision } from "./types.js";

/** The most metres across one junction, across a dual carriageway, and along a slip road. */
const [JUNCTION, MEDIAN, SLIP_ROAD] = [12, 30, 120];
/** Two turns that come to more than this are a U-turn. */
const U_TURN = 150;

const isPlain = ({ type, modifier }: Decision): boolean =>
  modifier !== "uturn" && ["turn", "continue", "end of road", "fork", "new name"].includes(type);

/** Whether the second decision only gives a name to the nameless road that the first one takes. */
function onlyNames(course: Course, a: Decision, b: Decision): boolean {
  if (b.type !== "new name" || a.type === "new name") return false;
  const between = course.streets.slice(a.last, b.first);
  const metres = course.metresBetween(a.last, b.first);
  if (a.type === "depart") return metres <= JUNCTION && !between.some(isNamed);
  return metres <= MEDIAN || between.every((street) => street.isLink && !isNamed(street));
}

function areOneTurn(course: Course, a: Decision, b: Decision): boolean {
  if (!isPlain(a) || !isPlain(b) || a.type === "new name") return false;
  const metres = course.metresBetween(a.first, b.first);
  if (metres > SLIP_ROAD) return false;
  const [start, end] = [course.junctionAt(a.first), course.junctionAt(b.first)];
  const [one, other] = [course.angleOver(a.first, a.last), end.angle];
  // A U-turn may come to more than 180.
  const whole = one + angleBetween(one, course.angleOver(a.first, b.last));
  const between = course.streets.slice(a.last, b.first);
  // What is said for both must not send anyone along another road at the first.
  const leavesRival = rivalsAt(start).some(({ angle }) => Math.abs(angle - whole) < Math.abs(one - whole) - STRAIGHT);
  const isLinks = between.every(({ isLink }) => isLink);
  if (isLinks && (b.type === "new name" || rivalsAt(end).length === 0)) return Math.abs(whole) > BEND || !leavesRival;
  if (metres <= JUNCTION) return !leavesRival;
  if (metres > MEDIAN || leavesRival) return false;
  const turnsBack = Math.abs(whole) > U_TURN && shareAName(start.from, end.onto);
  const isSlight = Math.min(Math.abs(one), Math.abs(other)) <= BEND;
  return turnsBack || (one * other > 0 && isSlight) || isLinks;
}

function joined(course: Course, a: Decision, b: Decision): Decision {
  const span = { first: a.first, last: b.last };
  const angle = course.angleOver(a.first, b.last);
  const keepsName = shareAName(course.streets[a.first - 1], course.streets[b.last]);
  if (Math.abs(angle) > U_TURN) return { type: keepsName ? "continue" : "turn", modifier: "uturn", ...span };
  if (Math.abs(angle) <= BEND && a.type === "fork") return { ...a, ...span };
  const modifier = modifierOf(angle);
  if (keepsName) return { type: modifier === "straight" ? "new name" : "continue", modifier, ...span };
  return { type: a.type === "end of road" && Math.abs(angle) > SLIGHT ? a.type : "turn", modifier, ...span };
}

/** The first decision is the departure. */
export function combine(course: Course, [departure, ...decisions]: readonly Decision[]): Decision[] {
  const kept = [departure];
  for (const next of decisions) {
    const last = kept.at(-1)!;
    const hasFerry = [last.first - 1, last.last, next.last].some((i) => i >= 0 && isFerry(course.streets[i]));
    if (!hasFerry && areOneTurn(course, last, next)) kept[kept.length - 1] = joined(course, last, next);
    else if (!hasFerry && onlyNames(course, last, next)) kept[kept.length - 1] = { ...last, last: next.last };
    else kept.push(next);
  }
  return kept;
}
