// The block of an agent's route on a grid or a mesh. After its size it has the count of its waypoints, those, and then
// the path as a queue would save it.
import { HeldRoute, type HeldRoutes } from "../../queue/held-route.js";
import { createRouteReader, createRouteWriter } from "../../queue/save/routes.js";
import { ByteReader, ByteWriter } from "../../records/bytes.js";
import type { MapCore } from "../../search/core.js";
import { type Route, stepCountOf, Waypoint } from "../../search/route.js";
import type { Roster } from "../roster.js";

const WAYPOINT_BYTES = Waypoint.Slots * Float64Array.BYTES_PER_ELEMENT;

export class GroundRoutes {
  readonly #core: MapCore;
  readonly #held: HeldRoutes;
  readonly #roster: Roster;
  readonly #path = new ByteWriter();
  readonly #writePath: (route: HeldRoute) => void;

  constructor(core: MapCore, held: HeldRoutes, roster: Roster) {
    this.#core = core;
    this.#held = held;
    this.#roster = roster;
    this.#writePath = createRouteWriter(this.#path, held);
  }

  /** It reads all of the route before it calls `waypointsOf`, which may thus allocate. */
  pack(id: number, route: Route, waypointsOf: () => Float64Array): void {
    const { shared, packer } = this.#held;
    const roster = this.#roster;
    const packed = new HeldRoute(shared, route, stepCountOf(route), roster.optionsOf(id));
    for (const piece of packed.pieces.keys()) packed.pieces[piece] = packer.pack(shared.scratch.load(route, piece));
    this.#path.length = 0;
    this.#writePath(packed);
    const { buffer, byteOffset, byteLength } = waypointsOf();
    const block = roster.routes.contentsOf(roster.takeRoute(id, 8 + byteLength + this.#path.length));
    new DataView(block.buffer).setUint32(block.byteOffset, byteLength / WAYPOINT_BYTES, true);
    block.set(new Uint8Array(buffer, byteOffset, byteLength), 4);
    block.set(this.#path.written, 4 + byteLength);
  }

  unpack(id: number): Route {
    const roster = this.#roster;
    const block = roster.routes.contentsOf(roster.agents.routes.view[id]).slice();
    const reader = new ByteReader(block.subarray(4 + WAYPOINT_BYTES * new ByteReader(block).u32()));
    const route = createRouteReader(reader, this.#core, this.#held)(roster.optionsOf(id));
    this.#held.release(route, true);
    return route;
  }
}
