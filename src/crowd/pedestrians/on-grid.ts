// A crowd's motion on a grid.
import { isBelow } from "../../base/checks.js";
import { WayfareError } from "../../base/errors.js";
import type { GridCore } from "../../grid/core.js";
import * as kernel from "../../kernel/generated/bindings.js";
import { Axes, type BodyStruct, GridGroundStruct } from "../../kernel/generated/bindings.js";
import { type Arena, KernelArray } from "../../kernel/memory.js";
import type { Box } from "../../navmesh/plane.js";
import type { HeldRoutes } from "../../queue/held-route.js";
import type { EditHistory } from "../../queue/history.js";
import { type Block, Effect } from "../../search/edit.js";
import type { End, Options, QueryChecker } from "../../search/query.js";
import { type Route, Waypoint } from "../../search/route.js";
import type { Point } from "../../search/types.js";
import type { Sharing } from "../motion.js";
import { FieldSharing } from "./field-sharing.js";
import { Pedestrians } from "./pedestrians.js";
import { refugeOnGrid } from "./refuge.js";

/** By default a body leaves this much of its cells free on each side. */
const MARGIN = 0.1;

const isPoint = (place: unknown): place is Point =>
  typeof (place as Point | undefined)?.x === "number" && typeof (place as Point).y === "number";

export class GridPedestrians extends Pedestrians {
  readonly sharing: Sharing;
  /** A point may lie anywhere in its cell. */
  readonly targets: QueryChecker;
  readonly #core: GridCore;
  readonly #ground: GridGroundStruct;
  readonly #waypoints: KernelArray<Float64Array>;

  constructor(core: GridCore, held: HeldRoutes, arena: Arena, avoids: boolean) {
    super(core, held, arena, avoids, Axes.Flat);
    const { places } = core;
    this.#core = core;
    this.#ground = new GridGroundStruct(arena);
    this.#ground.filter = core.searcher.space.filter.struct;
    this.#ground.hasBodies = avoids;
    this.#waypoints = new KernelArray(arena, Float64Array);
    this.sharing = new FieldSharing(core, this.roster, (id) => this.bodyOf(id).place);
    this.targets = {
      plainNodeOf: (place) => places.plainNodeOf(place),
      adapt: (options, avoid) => places.adapt(options, avoid),
      locate: (place, where) => (isPoint(place) ? this.#cellOf(place, where) : places.locate(place, where)),
    };
  }

  #cellOf({ x, y }: Point, where: string): number {
    const { width, height } = this.#core.store.shape;
    const [column, row] = [Math.round(x), Math.round(y)];
    if (isBelow(column, width) && isBelow(row, height)) return row * width + column + 0;
    throw new WayfareError(
      "invalid-input",
      `${where} is (${x}, ${y}), which lies outside the grid of ${width} by ${height}`,
    );
  }

  /** The ground as agents with these options see it, until the map is next used. */
  #groundFor(options: Options): GridGroundStruct {
    this.#core.searcher.space.filter.set(options);
    return this.#ground;
  }

  protected get box(): Box {
    const { width, height } = this.#core.store.shape;
    return { minX: -0.5, minY: -0.5, maxX: width - 0.5, maxY: height - 0.5 };
  }

  protected get leastCost(): number {
    let factor = 1;
    for (const { options } of this.members.runs)
      for (const id in options.profile?.terrain) factor = Math.min(factor, options.profile.terrain[Number(id)]);
    return factor * this.#core.store.grid.leastCost || 0;
  }

  protected defaultRadiusOf({ unitSize }: Options): number {
    return unitSize / 2 - MARGIN;
  }

  protected stagePlace(at: unknown, options: Options): (id: number) => void {
    const cell = this.targets.locate(at, "at") as number;
    const { x, y } = isPoint(at) ? at : this.#core.geometry.pointOf(cell);
    if (!kernel.allowsCell(this.#groundFor(options).filter, cell, true))
      throw new WayfareError("invalid-input", `The agent does not fit at (${x}, ${y}): that is a wall to it`);
    return (id) => kernel.putOnGrid(this.struct, id, x, y, cell);
  }

  startOf(id: number): End[] {
    return [{ at: this.bodyOf(id).place, cost: 0 }];
  }

  #straighten(route: Route, options: Options): Float64Array {
    const { space } = this.#core.searcher;
    this.#waypoints.reserve(Waypoint.Slots * route.nodes.length);
    // This puts the cells in the path buffer.
    space.costOfSteps(route, options);
    return this.#waypoints.copy(Waypoint.Slots * kernel.straighten(this.#ground, space.search.path, this.#waypoints));
  }

  give(id: number, route: Route): void {
    const options = this.roster.optionsOf(id);
    const own = { ...route, nodes: route.nodes.slice() };
    this.routes.pack(id, route, () => this.#straighten(own, options));
    kernel.setOffOnGrid(this.#ground, this.struct, id);
  }

  protected boxOf({ first, width, height }: Block): Box {
    const { x, y } = this.#core.geometry.pointOf(first);
    const unitSize = this.members.runs.reduce((most, { options }) => Math.max(most, options.unitSize), 1);
    return { minX: x - unitSize - 1, minY: y - unitSize - 1, maxX: x + width + 1, maxY: y + height + 1 };
  }

  protected evict(history: EditHistory, since: number): void {
    if (!(history.effectsSince(since) & (Effect.Closes | Effect.Opens))) return;
    const blocks = history.blocksSince(since, Effect.Closes);
    for (const { options, first, end } of this.members.runs) {
      const ground = this.#groundFor(options);
      for (const id of this.struct.members.view.subarray(first, end)) {
        if (!kernel.isInWall(ground, this.struct, id)) continue;
        const cell = refugeOnGrid(this.#core, ground.filter, this.bodyOf(id), blocks);
        if (cell !== undefined) {
          const { x, y } = this.#core.geometry.pointOf(cell);
          kernel.putOnGrid(this.struct, id, x, y, cell);
        }
        this.noteEvicted(id);
      }
    }
  }

  protected isOpenAhead(id: number): boolean {
    return kernel.isOpenOnGrid(this.#groundFor(this.roster.optionsOf(id)), this.struct, id);
  }

  protected moveMembers(options: Options, first: number, end: number, seconds: number): boolean {
    return kernel.moveOnGrid(this.#groundFor(options), this.struct, first, end, seconds);
  }

  protected admitPlace(_id: number, { x, y, place }: BodyStruct): boolean {
    const centre = this.#core.geometry.pointOf(place);
    return (
      place >= 0 && place < this.#core.store.nodeCount && Math.max(Math.abs(x - centre.x), Math.abs(y - centre.y)) <= 1
    );
  }
}
