// What a crowd asks of a kind of map.
import type { Phase } from "../kernel/generated/bindings.js";
import type { Budget } from "../queue/budget.js";
import type { EditHistory } from "../queue/history.js";
import type { Answer } from "../queue/reply.js";
import type { FieldKind } from "../queue/request.js";
import type { ByteReader, ByteWriter } from "../records/bytes.js";
import type { End, Options, PathQuery, QueryChecker } from "../search/query.js";
import type { Route } from "../search/route.js";
import type { Roster } from "./roster.js";

/** How agents of one kind that are sent to one goal share a search. */
export interface Sharing {
  /** The first agent, and those who are to share with it. It looks at only so many, so that this fits a frame. */
  gather(first: number, others: ReadonlySet<number>, to: readonly End[]): number[];
  /** What is searched for a group, given its first agent's query and each agent's start. */
  searchFor(query: PathQuery, starts: readonly (readonly End[])[]): { query: PathQuery; fieldKind?: FieldKind };
  /** The route of one of the group, which it pays for; `undefined` if the answer does not serve it. */
  routeFrom(answer: Answer, query: PathQuery, budget: Budget): Route | undefined;
}

/** Moves agents over one kind of map. A method that halts agents lists them in `Agents.halted`. */
export interface Motion {
  readonly roster: Roster;
  readonly sharing?: Sharing;
  /** Checks the places that agents are sent to. */
  readonly targets: QueryChecker;
  /** Checks a new agent's speed, radius and place. The function that it returns puts it there. */
  stage(at: unknown, options: Options, speed: unknown, radius: unknown): NewAgent;
  /** Makes room for what a kind of agent needs. */
  reserveKind(kind: number): void;
  /** Comes before agents are placed or stopped, and takes in the edits that those depend on. */
  catchUp(): void;
  /** Gives an agent another phase, and stops it if it moves. It must still have its goal and its route. */
  halt(id: number, phase: Phase): void;
  /** Comes before an agent that has been halted is removed. */
  leave(id: number): void;
  /** Where the next search of an agent that stands starts. */
  startOf(id: number): End[];
  /** The order in which many searches are quickest, if it matters. */
  sort?(ids: Int32Array): Int32Array;
  /** Sets a waiting agent off on a route that is legal now. Its arrays may be borrowed. */
  give(id: number, route: Route, to: readonly End[]): void;
  /** The whole route that an agent has been given. */
  routeOf(id: number): Route;
  /** Takes in the edits since a position, and notes whose routes those may have broken. */
  takeEdits(history: EditHistory, since: number): void;
  readonly hasUnchecked: boolean;
  /** Checks routes until it has done about so much work, and halts those that are broken. Returns the work. */
  checkSome(allowance: number): number;
  move(seconds: number): void;
  /** Runs `writeRoster`, and adds all else that a save needs. */
  write(writer: ByteWriter, writeRoster: () => void): void;
  /** Follows the reading of the roster, and refuses what makes no sense. */
  read(reader: ByteReader): void;
}

export interface NewAgent {
  speed: number;
  put(id: number): void;
}
