// What to say at one junction. The rule is that whoever hears nothing follows the obvious road.
import { BEND, modifierOf, sideOf, SLIGHT, STRAIGHT } from "./angles.js";
import type { Branch, Junction } from "./course.js";
import { isFerry, isHighway, isNamed, Rank, shareAName, type Street } from "./street.js";
import type { Decision } from "./types.js";

type Verdict = Pick<Decision, "type" | "modifier">;
type Choice = Pick<Branch, "street" | "angle">;

/** A road is clearly straighter than another if it turns by this much less. */
const MARGIN = 25;

/** Whether nobody who comes by `from` would take a branch for the way on: a driveway, say, or a slip road. */
function isNegligible({ street }: Branch, { from, onto }: Junction): boolean {
  const rank = Math.min(from.rank, onto.rank);
  if (street.isLink && !from.isLink && !onto.isLink && shareAName(from, onto)) return true;
  return street.rank <= Rank.Service && rank > Rank.Service;
}

/** How much a street looks like more of the one that leads to it. */
function likeness(street: Street, from: Street): number {
  const isSameClass = street.rank === from.rank && street.isLink === from.isLink;
  return 2 * Number(shareAName(street, from)) + Number(isSameClass);
}

/** Whether someone who comes by `from` and hears nothing would take one road, and not the other. */
function prevails(one: Choice, other: Choice, from: Street): boolean {
  const lead = Math.abs(other.angle) - Math.abs(one.angle);
  const edge = likeness(one.street, from) - likeness(other.street, from);
  if (edge > 0) return lead > -MARGIN;
  return edge === 0 ? lead >= MARGIN : lead >= MARGIN && Math.abs(other.angle) > SLIGHT;
}

/** The road does not go on, and leads both left and right. */
function isEndOfRoad({ angle, branches }: Junction): boolean {
  const isAcross = (turn: number): boolean => Math.abs(turn) > SLIGHT;
  return (
    isAcross(angle) && branches.every((each) => isAcross(each.angle)) && branches.some((each) => each.angle * angle < 0)
  );
}

/** The roads that could be taken by mistake. */
export const rivalsAt = (junction: Junction): Branch[] =>
  junction.branches.filter((branch) => branch.isExit && !isNegligible(branch, junction));

/** Which side of its rivals the road lies on, if they all lead ahead. */
function sideAmong(angle: number, rivals: readonly Branch[]): Verdict["modifier"] {
  const isLeft = rivals.every((rival) => rival.angle > angle);
  return isLeft ? "slight left" : rivals.every((rival) => rival.angle < angle) ? "slight right" : "straight";
}

function mergeAt({ from, onto, angle, branches }: Junction): Verdict | undefined {
  if (!from.isLink || !isHighway(onto) || Math.abs(angle) > SLIGHT) return undefined;
  const main = branches.find((each) => !each.isExit && isHighway(each.street) && Math.abs(each.angle) > 90);
  return main && { type: "merge", modifier: `slight ${sideOf(main.angle)}` };
}

/** `undefined` if there is nothing to say. `isRamp` tells that the road taken is a link that leads to a highway. */
export function verdictAt(junction: Junction, isRamp: boolean): Verdict | undefined {
  const { from, onto, angle, branches } = junction;
  const [size, modifier, rivals] = [Math.abs(angle), modifierOf(angle), rivalsAt(junction)];
  const keepsName = shareAName(from, onto);
  if (isFerry(from) !== isFerry(onto)) return { type: rivals.length > 0 ? "turn" : "new name", modifier };

  const ahead = size > SLIGHT ? [] : rivals.filter((rival) => Math.abs(rival.angle) <= SLIGHT);
  const side = ahead.length > 0 ? sideAmong(angle, ahead) : modifier;
  if (onto.isLink && !from.isLink && rivals.length > 0) {
    if (isHighway(from)) return { type: "off ramp", modifier: side };
    if (isRamp) return { type: "on ramp", modifier: side };
  }
  const merge = mergeAt(junction);
  if (merge) return merge;

  const own = { street: onto, angle };
  const staysOn = keepsName || (!isNamed(from) && !isNamed(onto) && likeness(onto, from) > 0);
  const isObvious = rivals.every((rival) => prevails(own, rival, from));
  const isOnlyBend = branches.length === 0 || (staysOn && rivals.length === 0);
  if (isOnlyBend || (isObvious && size <= (keepsName ? SLIGHT : BEND))) {
    return isNamed(onto) && !keepsName ? { type: "new name", modifier } : undefined;
  }

  const isFork = !isObvious && ahead.length > 0;
  const isTurnOff = size > STRAIGHT && ahead.some((rival) => Math.abs(rival.angle) <= size - MARGIN);
  if (isFork && !isTurnOff) return { type: "fork", modifier: side };
  return { type: keepsName ? "continue" : isEndOfRoad(junction) ? "end of road" : "turn", modifier };
}
