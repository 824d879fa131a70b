// Who may use a way or pass a node, and in which direction. A conditional tag counts where it is the stricter one, so a
// route is legal at any hour.
import { metresOf } from "./amounts.js";
import * as tables from "./tables.js";
import { Access, columnOf, Direction, rowOf, type Travel } from "./tables.js";
import type { Tags } from "./tags.js";

/** Hears of a tag whose value is unknown, and of what follows from that. */
export type OnUnknown = (tag: string, outcome: string) => void;

/** A direction along a way, as tags name it; "" for either, or for a node. */
export type Side = "forward" | "backward" | "";

export interface Permission {
  access: Access;
  /** Whether any access tag applies. */
  isTagged: boolean;
  /** Whether a tag for this traveller lets it in, even where the kind of way would not. */
  hasLeave: boolean;
}

const CLOSES = "so it is closed";
const spellings = /* @__PURE__ */ new Map<string, Record<Side, [plain: string, conditional: string][]>>();

/** The names under which a tag applies to a side, the more specific one first. */
export function namesOf(tag: string, side: Side): [plain: string, conditional: string][] {
  let names = spellings.get(tag);
  if (!names) {
    const pairOf = (name: string): [string, string] => [name, `${name}:conditional`];
    const on = (side: Side): [string, string][] => [pairOf(`${tag}:${side}`), pairOf(tag)];
    spellings.set(tag, (names = { "": [pairOf(tag)], forward: on("forward"), backward: on("backward") }));
  }
  return names[side];
}

/** Whether some tag has one of the values that a table lists for it. */
export function matches(tags: Tags, table: Readonly<Record<string, readonly string[]>>): boolean {
  for (const tag in table) for (const value of tags(tag)) if (table[tag].includes(value)) return true;
  return false;
}

function accessOf(tags: Tags, tag: string, travel: Travel, onUnknown: OnUnknown): Access {
  let access = Access.Open;
  for (const value of tags(tag)) {
    const row = rowOf(tables.ACCESS_OF_VALUE, value);
    if (!row) onUnknown(tag, CLOSES);
    access = Math.min(access, row ? columnOf(row, travel) : Access.Closed);
  }
  return access;
}

export function permissionOf(tags: Tags, travel: Travel, side: Side, onUnknown: OnUnknown): Permission {
  let access = Access.Open;
  for (const tag of columnOf(tables.ACCESS_TAGS, travel)) {
    for (const [plain, conditional] of namesOf(tag, side)) {
      access = Math.min(access, accessOf(tags, conditional, travel, onUnknown));
      const values = tags(plain);
      if (values.length === 0) continue;
      access = Math.min(access, accessOf(tags, plain, travel, onUnknown));
      const hasLeave =
        tag !== "access" &&
        !(tag === "vehicle" && travel === "bike") &&
        values.some((value) => !tables.NO_LEAVE.includes(value));
      return { access, isTagged: true, hasLeave };
    }
  }
  return { access, isTagged: false, hasLeave: false };
}

export function impliedAccessOf(tags: Tags, travel: Travel): Access {
  let access = Access.Open;
  for (const tag in tables.IMPLIED_ACCESS) {
    for (const value of tags(tag)) {
      const row = rowOf(tables.IMPLIED_ACCESS[tag], value);
      if (row) access = Math.min(access, columnOf(row, travel));
    }
  }
  return access;
}

export function isTooSmall(tags: Tags, travel: Travel): boolean {
  for (const tag in travel === "car" ? tables.CAR_SIZE : {})
    for (const value of tags(tag)) if ((metresOf(value) ?? Infinity) < tables.CAR_SIZE[tag]) return true;
  return false;
}

/** What all the values of a `oneway` tag allow; `undefined` if one is unknown. */
export function directionOf(values: readonly string[]): Direction | undefined {
  let direction = Direction.Both;
  for (const value of values) {
    const own = rowOf(tables.DIRECTION_OF_VALUE, value.replace(/\.0$/, ""));
    if (own === undefined) return undefined;
    direction &= own;
  }
  return direction;
}

export function onewayOf(tags: Tags, travel: Travel, onUnknown: OnUnknown): Direction {
  const allowedBy = (tag: string): Direction => directionOf(tags(tag)) ?? (onUnknown(tag, CLOSES), Direction.Neither);
  let direction = Direction.Both;
  for (const tag of columnOf(tables.ONEWAY_TAGS, travel)) {
    const [[plain, conditional]] = namesOf(tag, "");
    direction &= allowedBy(conditional);
    if (tags(plain).length > 0) return direction & allowedBy(plain);
    if (tag === "oneway:bicycle" && matches(tags, tables.CONTRAFLOW)) return direction;
  }
  return travel !== "foot" && matches(tags, tables.IMPLIED_ONEWAY) ? direction & Direction.Along : direction;
}

/** Whether a node's tags keep a traveller from passing it. */
export function isClosedNode(tags: Tags, travel: Travel, onUnknown: OnUnknown): boolean {
  const barriers = tags("barrier");
  // The access tags of a crossing are for those who cross.
  if (barriers.length === 0 && tags("highway").includes("crossing")) return false;
  // A node that is closed in one direction is closed in both.
  const sides = (["forward", "backward"] as const).map((side) => permissionOf(tags, travel, side, onUnknown));
  const [access, isTagged] = [Math.min(...sides.map((side) => side.access)), sides.every((side) => side.isTagged)];
  const isLocked = [...tags("locked"), ...tags("locked:conditional")].includes("yes");
  if (access === Access.Closed || isLocked || isTooSmall(tags, travel)) return true;
  return (
    !isTagged &&
    barriers.some((barrier) => {
      const passes = rowOf(tables.BARRIERS, barrier);
      if (!passes) onUnknown("barrier", CLOSES);
      return !(passes && columnOf(passes, travel)) && !matches(tags, rowOf(tables.LOW_BARRIERS, barrier) ?? {});
    })
  );
}
