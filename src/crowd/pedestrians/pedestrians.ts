// What a crowd's motion on a grid and on a mesh have in common.
import * as kernel from "../../kernel/generated/bindings.js";
import { Axes, BODY_SLOTS, BodyStruct, PedestriansStruct, Phase } from "../../kernel/generated/bindings.js";
import type { Arena } from "../../kernel/memory.js";
import { type Box, boxOf } from "../../navmesh/plane.js";
import type { HeldRoutes } from "../../queue/held-route.js";
import type { EditHistory } from "../../queue/history.js";
import { type ByteReader, type ByteWriter, corrupt } from "../../records/bytes.js";
import type { MapCore } from "../../search/core.js";
import { type Block, Effect } from "../../search/edit.js";
import type { End, Options, QueryChecker } from "../../search/query.js";
import type { Route } from "../../search/route.js";
import type { Motion, NewAgent, Sharing } from "../motion.js";
import { columnOf, Roster } from "../roster.js";
import { checkSize } from "../sizes.js";
import { Members } from "./members.js";
import { GroundRoutes } from "./routes.js";

/** With avoidance, time goes in steps in which nobody walks more than this share of a radius, within these bounds. */
const LONGEST_STRIDE = 0.5;
const SHORTEST_STEP = 1 / 50;
const MAX_STEPS = 4096;
/** A shorter update moves nobody. */
const LEAST_SECONDS = 1e-9;
/** Routes are checked against so many edited areas one by one, and against more as if all between them were edited. */
const MAX_BOXES = 64;
/** Checking a route takes about as long as checking so many steps on a graph. */
const WORK_OF_CHECK = 256;

const cornersOf = ({ minX, minY, maxX, maxY }: Box): number[] => [minX, minY, maxX, maxY];

export abstract class Pedestrians implements Motion {
  readonly roster: Roster;
  hasUnchecked = false;
  abstract readonly sharing: Sharing;
  abstract readonly targets: QueryChecker;
  protected readonly struct: PedestriansStruct;
  protected readonly routes: GroundRoutes;
  protected readonly members: Members;
  readonly #body: BodyStruct;
  #checkAt = 0;

  constructor(core: MapCore, held: HeldRoutes, arena: Arena, avoids: boolean, axes: Axes) {
    const roster = (this.roster = new Roster(arena, axes === Axes.Flat ? 2 : 3, true));
    const struct = (this.struct = new PedestriansStruct(arena));
    this.routes = new GroundRoutes(core, held, roster);
    this.members = new Members(struct, roster, core.saved.kind === "grid");
    this.#body = new BodyStruct(arena);
    Object.assign(struct, { agents: roster.agents, axes, avoids });
    struct.editedBoxes.reserve(4 * (MAX_BOXES + 1));
    roster.savedColumns.push(columnOf(struct.bodies, BODY_SLOTS), columnOf(struct.isSuspect));
    roster.workColumns.push(columnOf(struct.settledCounts));
    if (avoids) this.members.addHash();
  }

  /** All of the map. */
  protected abstract get box(): Box;
  protected abstract defaultRadiusOf(options: Options): number;
  /** Checks a place. The function that it returns puts an agent there. */
  protected abstract stagePlace(at: unknown, options: Options): (id: number) => void;
  /** What an edit may have closed. */
  protected abstract boxOf(block: Block): Box;
  /** Follows edits. Moves the agents that now stand where nobody may. */
  protected abstract evict(history: EditHistory, since: number): void;
  protected abstract isOpenAhead(id: number): boolean;
  /** Returns whether any is still on its way. */
  protected abstract moveMembers(options: Options, first: number, end: number, seconds: number): boolean;
  /** The least that a unit of length costs any agent. */
  protected abstract get leastCost(): number;
  /** Whether a loaded body is on the map. */
  protected abstract admitPlace(id: number, body: BodyStruct): boolean;
  abstract startOf(id: number): End[];
  abstract give(id: number, route: Route): void;

  /** A copy, good until the next call. */
  protected bodyOf(id: number): BodyStruct {
    kernel.readBody(this.struct, id, this.#body);
    return this.#body;
  }

  #checkRadius(radius: unknown): number {
    return checkSize(radius, "radius", this.struct.avoids ? undefined : 0);
  }

  #size(id: number, radius: number): void {
    kernel.sizeBody(this.struct, id, radius, (this.roster.optionsOf(id).unitSize - 1) / 2);
  }

  stage(at: unknown, options: Options, speed: unknown = 1, given: unknown = this.defaultRadiusOf(options)): NewAgent {
    const radius = this.#checkRadius(given);
    const putThere = this.stagePlace(at, options);
    return {
      speed: checkSize(speed, "speed"),
      put: (id) => {
        this.#size(id, radius);
        putThere(id);
        this.members.noteChange();
      },
    };
  }

  reserveKind(): void {}

  catchUp(): void {}

  halt(id: number, phase: Phase): void {
    const { phases, goals } = this.roster.agents;
    if (phases.view[id] === Phase.Settled) this.struct.settledCounts.view[goals.view[id]]--;
    phases.view[id] = phase;
    kernel.stopBody(this.struct, id);
  }

  leave(): void {
    this.members.noteChange();
  }

  routeOf(id: number): Route {
    return this.routes.unpack(id);
  }

  /** For one that an edit has moved. */
  protected noteEvicted(id: number): void {
    if (this.roster.agents.phases.view[id] >= Phase.Waiting) this.roster.noteLost(id);
  }

  #writeBoxes(blocks: readonly Block[] | undefined): void {
    const boxes = blocks?.map((block) => this.boxOf(block)) ?? [this.box];
    const around = boxOf(boxes.flatMap(cornersOf));
    const listed = [around, ...(boxes.length > MAX_BOXES ? [around] : boxes)];
    this.struct.editedBoxes.assign(listed.flatMap(cornersOf));
    this.struct.editedCount = listed.length - 1;
  }

  takeEdits(history: EditHistory, since: number): void {
    if (history.position === since) return;
    this.evict(history, since);
    if (!(history.effectsSince(since) & Effect.Closes)) return;
    this.#writeBoxes(history.blocksSince(since, Effect.Closes));
    kernel.markSuspects(this.struct);
    this.hasUnchecked = true;
  }

  /** It goes round, so that edits in every frame cannot keep the last agents from their turn. */
  checkSome(allowance: number): number {
    const { isSuspect } = this.struct;
    let work = 0;
    for (; work < allowance; work += WORK_OF_CHECK) {
      const next = isSuspect.view.indexOf(1, this.#checkAt);
      const id = next >= 0 ? next : isSuspect.view.indexOf(1);
      if (id < 0) break;
      if (this.roster.agents.phases.view[id] === Phase.Moving && !this.isOpenAhead(id)) this.roster.noteLost(id);
      isSuspect.view[id] = 0;
      this.#checkAt = id;
    }
    this.hasUnchecked = isSuspect.view.includes(1, this.#checkAt) || isSuspect.view.includes(1);
    return work;
  }

  /** Returns whether any is still on its way. */
  #step(seconds: number): boolean {
    const { runs } = this.members;
    let isBusy = false;
    for (let i = 0; i < runs.length; i++)
      isBusy = this.moveMembers(runs[i].options, runs[i].first, runs[i].end, seconds) || isBusy;
    return isBusy;
  }

  move(seconds: number): void {
    const { struct, members } = this;
    if (!struct.avoids) return void this.#step(seconds < LEAST_SECONDS ? 0 : seconds);
    if (seconds < LEAST_SECONDS || members.runs.length === 0) return;
    const count = Math.min(Math.ceil(seconds / Math.max(LONGEST_STRIDE / members.pace, SHORTEST_STEP)), MAX_STEPS);
    struct.longestStride =
      (struct.greatestSpeed * seconds) / count / Math.max(this.leastCost, kernel.LEAST_WALKED_COST);
    for (let step = 0, isBusy = true; step < count && isBusy; step++) {
      kernel.fillHash(struct);
      isBusy = this.#step(seconds / count);
      struct.stepCount++;
    }
  }

  write(writer: ByteWriter, writeRoster: () => void): void {
    writeRoster();
    writer.i32(this.struct.stepCount);
    writer.i32(this.struct.levelCount);
    writer.u32(this.#checkAt);
  }

  read(reader: ByteReader): void {
    const { struct, roster } = this;
    const { minX, minY, maxX, maxY } = this.box;
    [struct.stepCount, struct.levelCount, this.#checkAt] = [reader.i32(), reader.i32(), reader.u32()];
    this.hasUnchecked = struct.isSuspect.view.includes(1);
    for (let id = 0; id < roster.count; id++) {
      if (!roster.has(id)) continue;
      const body = this.bodyOf(id);
      checkSize(roster.agents.speeds.view[id], "speed");
      this.#size(id, this.#checkRadius(body.radius));
      if (!kernel.admitBody(struct, id, minX, minY, maxX, maxY) || !this.admitPlace(id, body))
        throw corrupt(`agent ${id} does not fit the map`);
      if (roster.agents.routes.view[id]) this.routes.unpack(id);
      if (roster.agents.phases.view[id] === Phase.Settled) struct.settledCounts.view[roster.agents.goals.view[id]]++;
    }
    this.members.noteChange();
  }
}
