// Turns what the user asks into a checked copy. That copy is plain data and itself a valid way to ask, with node ids in
// place of keys and cells, so it can be stored or sent to a worker.
import { checkAmount, checkBoolean, checkChoice, checkFields, checkFiniteAmount } from "../base/checks.js";
import { checkList, checkObject, checkWhole, isList } from "../base/checks.js";
import { invalid } from "../base/errors.js";
import { MAX_FLOAT32 } from "../base/limits.js";
import { checkInt32 } from "../records/fields.js";
import { checkProfile } from "./profile.js";
import type { Algorithm, EdgePlace, Ends, Place, Point, Profile, Query, SnapRule } from "./types.js";

/** A point on a graph. It is yet to be snapped, unless it was given as a fraction of an edge. */
export interface Spot extends Point {
  /**
   * With the epoch at which it was given, so that it stays where it is when its edge is split. A source that `hasArrived`
   * is the node at fraction 0 or 1, as it is entered by the edge, even if that is closed.
   */
  onEdge?: EdgePlace & { epoch: number; hasArrived?: boolean };
}

export type Location = number | Spot;

export type PlaceList = readonly Place[] | ArrayLike<number>;

export interface End {
  at: Location;
  cost: number;
}

/** A query's options, with every default filled in. They never change once they are checked. */
export interface Options {
  algorithm: Algorithm;
  profile: Profile | undefined;
  avoid: readonly number[] | Int32Array;
  /** Sorted. */
  avoidEdges: readonly number[];
  maxCost: number;
  maxExpanded: number;
  closest: boolean;
  within: number | undefined;
  heuristicWeight: number;
  maxSnapDistance: number;
  /** `undefined` leaves it to the graph. */
  snap: SnapRule | undefined;
  origin: number | undefined;
  destination: number | undefined;
  unitSize: number;
  footprint: boolean;
  allowBlockedStart: boolean;
  turnCost: number;
  heading: Point | undefined;
}

export interface PathQuery {
  from: readonly End[];
  to: readonly End[];
  options: Options;
  /** The options under which points snap, if they are others. */
  snapping?: Options;
}

export const endCountOf = ({ from, to }: PathQuery): number => from.length + to.length;

const isPoint = ({ at }: End): boolean => typeof at !== "number";

/** Whether an end is yet to be snapped. */
export const hasPoints = ({ from, to }: PathQuery): boolean => from.some(isPoint) || to.some(isPoint);

/** How many cells beyond its position an agent meets targets with. */
export const extentOf = ({ footprint, unitSize }: Options): number => (footprint ? unitSize - 1 : 0);

/** The part of checking that depends on the map. */
export interface QueryChecker {
  /** The node that a place is, if that is quick to tell; else -1. */
  plainNodeOf(place: unknown): number;
  locate(place: unknown, where: string): Location;
  /** Refuses the options that this map can never serve, and checks the places to avoid and makes walls of them. */
  adapt(options: Options, avoid: PlaceList): Options;
}

export const ALGORITHMS: readonly Algorithm[] = [
  "auto",
  "dijkstra",
  "astar",
  "bidirectional",
  "jps",
  "hierarchy",
  "hpa",
];
export const SNAP_RULES: readonly SnapRule[] = ["nearest", "connected"];
const NONE: readonly never[] = [];

export const DEFAULT_OPTIONS: Readonly<Options> = {
  algorithm: "auto",
  profile: undefined,
  avoid: NONE,
  avoidEdges: NONE,
  maxCost: Infinity,
  maxExpanded: Infinity,
  closest: false,
  within: undefined,
  heuristicWeight: 1,
  maxSnapDistance: Infinity,
  snap: undefined,
  origin: undefined,
  destination: undefined,
  unitSize: 1,
  footprint: false,
  allowBlockedStart: false,
  turnCost: 0,
  heading: undefined,
};
export const OPTION_NAMES: readonly string[] = /* @__PURE__ */ Object.keys(DEFAULT_OPTIONS);

/** A limit may be any number from 0 up, so that `Number.MAX_VALUE` serves as none. */
export function checkBound(value: unknown, where: string): number {
  if (typeof value !== "number" || !(value >= 0)) throw invalid(where, "a number of 0 or more", value);
  return value + 0;
}

export function checkBudget(value: unknown, where: string): number {
  return value === Infinity ? value : checkWhole(value, 0, Infinity, where);
}

function checkWeight(value: unknown): number {
  if (typeof value === "number" && value >= 1 && value <= MAX_FLOAT32) return value;
  throw invalid("heuristicWeight", "a finite number of 1 or more", value);
}

function checkHeading(heading: Point): Point {
  const { x, y } = checkObject(heading, "heading");
  const step = { x: checkWhole(x, -1, 1, "heading.x"), y: checkWhole(y, -1, 1, "heading.y") };
  if (x === 0 && y === 0) throw invalid("heading", "a step to a neighbour", "{ x: 0, y: 0 }");
  return step;
}

export function checkLocations(map: QueryChecker, places: PlaceList, where: string): Location[] {
  return Array.from(checkList(places, where), (place, i) => map.locate(place, `${where}[${i}]`));
}

function checkEdges(edges: ArrayLike<number>): number[] {
  const checked = Array.from(checkList(edges, "avoidEdges"), (edge, i) =>
    checkWhole(edge, 0, Infinity, `avoidEdges[${i}]`),
  );
  return checked.sort((a, b) => a - b);
}

export function checkOptions(map: QueryChecker, query: Query | undefined, names = OPTION_NAMES): Options {
  if (query === undefined) return DEFAULT_OPTIONS;
  const { algorithm, avoid, avoidEdges, maxCost, maxExpanded, closest, within } = checkFields(
    query,
    names,
    "The query",
  );
  const { heuristicWeight, maxSnapDistance, origin, destination, unitSize, turnCost, heading } = query;
  const { footprint, allowBlockedStart, snap } = query;
  const options: Options = {
    algorithm: algorithm === undefined ? "auto" : checkChoice(algorithm, ALGORITHMS, "algorithm"),
    profile: checkProfile(query.profile),
    avoid: NONE,
    avoidEdges: avoidEdges === undefined ? NONE : checkEdges(avoidEdges),
    maxCost: maxCost === undefined ? Infinity : checkBound(maxCost, "maxCost"),
    maxExpanded: maxExpanded === undefined ? Infinity : checkBudget(maxExpanded, "maxExpanded"),
    closest: closest !== undefined && checkBoolean(closest, "closest"),
    within: within === undefined ? undefined : checkBound(within, "within"),
    heuristicWeight: heuristicWeight === undefined ? 1 : checkWeight(heuristicWeight),
    maxSnapDistance: maxSnapDistance === undefined ? Infinity : checkBound(maxSnapDistance, "maxSnapDistance"),
    snap: snap === undefined ? undefined : checkChoice(snap, SNAP_RULES, "snap"),
    origin: origin === undefined ? undefined : checkInt32(origin, "origin"),
    destination: destination === undefined ? undefined : checkInt32(destination, "destination"),
    unitSize: unitSize === undefined ? 1 : checkWhole(unitSize, 1, 2 ** 25, "unitSize"),
    footprint: footprint !== undefined && checkBoolean(footprint, "footprint"),
    allowBlockedStart: allowBlockedStart !== undefined && checkBoolean(allowBlockedStart, "allowBlockedStart"),
    turnCost: turnCost === undefined ? 0 : checkFiniteAmount(turnCost, "turnCost"),
    heading: heading === undefined ? undefined : checkHeading(heading),
  };
  return map.adapt(options, avoid === undefined ? NONE : checkList(avoid, "avoid"));
}

function checkEnd(map: QueryChecker, end: unknown, where: string): End {
  if (typeof end !== "object" || end === null || !("at" in end) || isList(end)) {
    return { at: map.locate(end, where), cost: 0 };
  }
  const { at, cost } = checkFields(end as { at: Place; cost?: number }, ["at", "cost"], where);
  return { at: map.locate(at, `${where}.at`), cost: cost === undefined ? 0 : checkAmount(cost, `${where}.cost`) };
}

export function checkEnds(map: QueryChecker, ends: Ends, where: string): End[] {
  if (typeof ends === "number" || !isList(ends)) return [checkEnd(map, ends, where)];
  const checked = new Array<End>(ends.length);
  for (let i = 0; i < checked.length; i++) {
    const end = ends[i];
    // Lists may be long, so an item's name is put together only where it may be needed.
    const node = map.plainNodeOf(end);
    checked[i] = node >= 0 ? { at: node, cost: 0 } : checkEnd(map, end, `${where}[${i}]`);
  }
  return checked;
}

export function checkQuery(map: QueryChecker, from: Ends, to: Ends, query: Query | undefined): PathQuery {
  return { from: checkEnds(map, from, "from"), to: checkEnds(map, to, "to"), options: checkOptions(map, query) };
}
