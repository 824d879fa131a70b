// A crowd's motion on a navigation mesh.
import { WayfareError } from "../../base/errors.js";
import * as kernel from "../../kernel/generated/bindings.js";
import { Axes, type BodyStruct, MeshGroundStruct } from "../../kernel/generated/bindings.js";
import type { Arena } from "../../kernel/memory.js";
import { fromPlan, toPlan } from "../../navmesh/axes.js";
import type { MeshCore } from "../../navmesh/core.js";
import type { Box } from "../../navmesh/plane.js";
import type { HeldRoutes } from "../../queue/held-route.js";
import type { EditHistory } from "../../queue/history.js";
import type { ByteWriter } from "../../records/bytes.js";
import type { Block } from "../../search/edit.js";
import type { End, Options, QueryChecker } from "../../search/query.js";
import type { Route } from "../../search/route.js";
import type { Sharing } from "../motion.js";
import { PathSharing } from "./path-sharing.js";
import { Pedestrians } from "./pedestrians.js";

const DEFAULT_RADIUS = 0.4;
/** In a save: an edit may have replaced the agent's polygon. */
const UNKNOWN_PIECE = -1;

export class MeshPedestrians extends Pedestrians {
  readonly sharing: Sharing;
  readonly targets: QueryChecker;
  protected readonly leastCost = 1;
  readonly #core: MeshCore;
  readonly #ground: MeshGroundStruct;
  /** Whether obstacles cover all of the mesh, so that nobody has a polygon. */
  #isCovered = false;
  /** Whether a load has left some without a polygon. */
  #hasStrays = false;

  constructor(core: MeshCore, held: HeldRoutes, arena: Arena, avoids: boolean) {
    const { up, live, surface, walker, heightTolerance } = core.store;
    super(core, held, arena, avoids, !up ? Axes.Flat : up === "y" ? Axes.YUp : Axes.ZUp);
    this.#core = core;
    this.#ground = Object.assign(new MeshGroundStruct(arena), { mesh: live, surface, walker, heightTolerance });
    this.sharing = new PathSharing(core, (id) => this.bodyOf(id));
    this.targets = core.places;
  }

  protected get box(): Box {
    const { elements } = this.#core;
    const side = Math.sqrt(elements.count);
    return elements.boxOf({ first: 0, width: side, height: side });
  }

  protected defaultRadiusOf(): number {
    return this.#core.store.blueprint.radius || DEFAULT_RADIUS;
  }

  protected stagePlace(at: unknown, { maxSnapDistance }: Options): (id: number) => void {
    const { places, locator, store } = this.#core;
    const site = locator.nearest(toPlan(places.locate(at, "at"), store.up), maxSnapDistance);
    if (!site) throw new WayfareError("invalid-input", "The agent's place is on or near no ground");
    const { x, y, polygon } = locator.unpinched(site);
    return (id) => kernel.putOnMesh(this.#ground, this.struct, id, x, y, polygon);
  }

  /** A point just where walls touch would be blocked, so it starts a little to its own side. */
  startOf(id: number): End[] {
    const { locator, store } = this.#core;
    const { x, y, height, place: polygon, room } = this.bodyOf(id);
    const site = { x, y, height, polygon, distance: 0, planDistance: 0 };
    const start = room > 0 || !this.#isInPolygon(id) ? site : locator.unpinched(site);
    return [{ at: fromPlan(start.x, start.y, start.height, store.up), cost: 0 }];
  }

  /** False only if there are edits that the crowd has yet to take in. */
  #isInPolygon(id: number): boolean {
    const { store } = this.#core;
    const { x, y, place, base } = this.bodyOf(id);
    return (
      store.piecesOf(base).includes(place) &&
      kernel.placeIn(store.live, store.walker, place, x, y) <= 8 * store.tolerance
    );
  }

  give(id: number, route: Route): void {
    this.routes.pack(id, route, () => route.waypoints!);
    kernel.setOffOnMesh(this.#ground, this.struct, id);
  }

  protected boxOf(block: Block): Box {
    return this.#core.elements.boxOf(block);
  }

  /** The ids of polygons depend on the order of all past edits, so no outcome here may depend on them. */
  protected evict(): void {
    const { locator, store } = this.#core;
    this.#isCovered = false;
    for (let id = 0; id < this.roster.count; id++) {
      if (!this.roster.has(id) || kernel.keepsPolygon(this.#ground, this.struct, id)) continue;
      const { x, y, height, base } = this.bodyOf(id);
      const site = locator.nearestFrom(base, { x, y, height }) ?? locator.nearest({ x, y, height });
      if (site) {
        const { x, y, polygon } = locator.unpinched(site);
        kernel.putOnMesh(this.#ground, this.struct, id, x, y, polygon);
      } else {
        kernel.renumberPlace(this.struct, id, UNKNOWN_PIECE);
        this.#isCovered = true;
      }
      if (!site || site.planDistance > store.tolerance) this.noteEvicted(id);
    }
  }

  protected isOpenAhead(id: number): boolean {
    this.#core.links.refresh();
    return kernel.isOpenOnMesh(this.#ground, this.struct, id);
  }

  protected moveMembers(_options: Options, first: number, end: number, seconds: number): boolean {
    this.#core.links.refresh();
    return !this.#isCovered && kernel.moveOnMesh(this.#ground, this.struct, first, end, seconds);
  }

  /** A save has the index of each polygon among the pieces of its base. */
  override write(writer: ByteWriter, writeRoster: () => void): void {
    const ids = Array.from({ length: this.roster.count }, (_, id) => id).filter((id) => this.roster.has(id));
    const polygons = ids.map((id) => this.bodyOf(id).place);
    ids.forEach((id, i) => {
      const piece = this.#isInPolygon(id)
        ? this.#core.store.piecesOf(this.bodyOf(id).base).indexOf(polygons[i])
        : UNKNOWN_PIECE;
      kernel.renumberPlace(this.struct, id, piece);
    });
    try {
      super.write(writer, writeRoster);
    } finally {
      ids.forEach((id, i) => kernel.renumberPlace(this.struct, id, polygons[i]));
    }
  }

  protected admitPlace(id: number, { base, place }: BodyStruct): boolean {
    const { store } = this.#core;
    if (base < 0 || base >= store.baseCount) return false;
    kernel.renumberPlace(this.struct, id, store.piecesOf(base)[place] ?? UNKNOWN_PIECE);
    this.#hasStrays ||= !this.#isInPolygon(id);
    return true;
  }

  override takeEdits(history: EditHistory, since: number): void {
    if (this.#hasStrays && history.position === since) this.evict();
    this.#hasStrays = false;
    super.takeEdits(history, since);
  }
}
