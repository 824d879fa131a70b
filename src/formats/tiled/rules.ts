// What makes a wall or a cost when the caller gives no `cost`, and what looks as if it were meant to.
import { show } from "../../base/errors.js";
import type { Warn } from "../../base/warnings.js";
import { isRecord } from "../is-record.js";
import type { Fields } from "./document.js";
import type { Layer } from "./layers.js";

const YES = /^(true|yes|y|on|1)$/i;
const NO = /^(false|no|n|off|0|)$/i;
/** Names of layers and classes. */
const WALL_NAME =
  /^(collisions?|colliders?|walls?|obstacles?|solids?|blocked)([ _-]?(layer|objects?|shapes?|boxes))?[ _-]?\d*$/i;
/** Other engines' properties, for walls and for their absence. */
const LIKE_COLLIDES =
  /^(is|ge)?_?(collide|collision|collidable|collider|solid|wall|blocked|blocking|obstacle|impassable)s?$/i;
const LIKE_WALKABLE = /^(is)?_?(walkable|passable)$/i;

export const OWN_RULE = { option: "cost", advice: "give it the property collides, or pass a cost function" };

export function isWallName(name: unknown): boolean {
  return typeof name === "string" && WALL_NAME.test(name.trim());
}

/** A property's type is text unless its author changes that, so "true", "yes" and 1 all count. */
function truthOf(value: unknown): boolean | undefined {
  const text = typeof value === "object" ? "?" : String(value).trim();
  return YES.test(text) ? true : NO.test(text) ? false : undefined;
}

/** The name of a property, in any letter case, and its value in the first of its owners that has it. */
function lookUp(owners: Fields[], wanted: string): [string, unknown] | undefined {
  for (const properties of owners) {
    const spellings = Object.keys(properties).filter((name) => name.trim().toLowerCase() === wanted);
    const name = spellings.includes(wanted) ? wanted : spellings.at(-1);
    if (name !== undefined) return [name, properties[name]];
  }
  return undefined;
}

/** Whether the name of a layer or of a group above it, or its class, says that it holds walls. */
export function isNamedForWalls({ path, fields }: Layer): boolean {
  return [...path, fields.class].some(isWallName);
}

/** Whether an object's own `collides` is false, as for a trigger. */
export function isPassable(properties: Fields): boolean {
  const found = lookUp([properties], "collides");
  return found !== undefined && truthOf(found[1]) === false;
}

/** `owners` are the properties of something, and then of what holds it. `where` names it for warnings. */
export class DefaultRules {
  readonly #warn: Warn;
  readonly #reported = new Set<string>();

  constructor(warn: Warn) {
    this.#warn = warn;
  }

  /** `undefined` if nothing says. */
  collides(owners: Fields[], where: string): boolean | undefined {
    const found = lookUp(owners, "collides");
    const truth = found && truthOf(found[1]);
    if (found && truth === undefined) {
      this.#ignore(found, where, { advice: "make it true or false" });
    }
    return truth;
  }

  /** As the file has it, for the caller to check. */
  cost(owners: Fields[], where: string): unknown {
    const found = lookUp(owners, "cost");
    if (!found) return undefined;
    const [name, value] = found;
    const cost =
      typeof value === "string" && value.trim() !== "" && !Number.isNaN(Number(value)) ? Number(value) : value;
    if (name === "cost" || (typeof cost === "number" && cost >= 0)) return cost;
    this.#ignore(found, where, { advice: "make it a number of 0 or more" });
    return undefined;
  }

  /** For something that is open, and of which no `collides` says so. `names` are its class and the like. */
  doubt(owners: Fields[], names: Record<string, unknown>, where: string): void {
    // A property that is a class has members of its own.
    const members = owners.flatMap((properties) => Object.values(properties).filter(isRecord));
    for (const entry of [...owners, ...members].flatMap((properties) => Object.entries(properties))) {
      const [name, value] = entry;
      const barring = LIKE_COLLIDES.test(name) ? true : LIKE_WALKABLE.test(name) ? false : undefined;
      if (barring !== undefined && truthOf(value) === barring) this.#ignore(entry, where, OWN_RULE);
    }
    for (const entry of Object.entries(names)) if (isWallName(entry[1])) this.#ignore(entry, where, OWN_RULE);
  }

  #ignore([name, value]: [string, unknown], where: string, remedy: Parameters<Warn>[2]): void {
    const what = `${name} ${show(value)}`;
    if (this.#reported.has(what)) return;
    this.#reported.add(what);
    this.#warn("ignored-value", `In the Tiled map, ${where} has ${what}, which is not read`, remedy);
  }
}
