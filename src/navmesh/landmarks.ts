// What `prepare` builds for a mesh: the distance from some landmarks to every vertex. They are measured without the
// obstacles that come and go, and with links both ways, so that only a new link can make them too long. A mesh without
// links also gets a visibility graph.
import { unsupported } from "../base/errors.js";
import { asShare, type Work } from "../base/work.js";
import {
  LandmarkTableStruct,
  MESH_LANDMARKS,
  type MeshSearchStruct,
  MeshStruct,
  MeshTask,
  PolygonField,
  SlotField,
  type VisibilityGraphStruct,
} from "../kernel/generated/bindings.js";
import { Arena } from "../kernel/memory.js";
import type { ByteWriter } from "../records/bytes.js";
import type { Preparation } from "../search/core.js";
import type { Options } from "../search/query.js";
import { type Links, type MeshLink, type PlacedLink, writeLinks } from "./links.js";
import { writeLinkList } from "./saved-links.js";
import { createSearch, loadSearch, runSearch, type SearchEnd } from "./search-memory.js";
import { copyMesh, type MeshStore, ofPolygon, ofSlot } from "./store.js";
import { buildVisibilityGraph } from "./visibility-graph.js";

/** The expansions in one slice. */
const SLICE = 1024;
/** Of the progress. */
const LANDMARKS_SHARE = 0.5;
/** The share of the greatest distance that float32 may lose in a bound. */
const ROUNDING = 2 ** -21;

export class MeshLandmarks {
  readonly arena: Arena;
  /** Those that were there, in order of id. */
  readonly links: readonly MeshLink[];
  /** The base mesh with those links. */
  readonly mesh: MeshStruct;
  readonly table: LandmarkTableStruct;
  /** What to take off a bound. */
  margin = 0;
  /** Only if there are no links. */
  graph: VisibilityGraphStruct | undefined;

  constructor(arena: Arena, store: MeshStore, links: readonly MeshLink[]) {
    this.arena = arena;
    this.links = links;
    const mesh = (this.mesh = copyMesh(new MeshStruct(arena), store.base));
    const bothWays = (link: MeshLink): PlacedLink[] => [
      [link, link.from.base, link.to.base],
      [{ ...link, from: link.to, to: link.from }, link.to.base, link.from.base],
    ];
    writeLinks(mesh, links.filter(({ cost }) => cost < Infinity).flatMap(bothWays));
    this.table = new LandmarkTableStruct(arena);
    this.table.rows.resize(MESH_LANDMARKS * (mesh.vertexCount + mesh.linkCount), Infinity);
  }

  /** For each component, a number that it shares with those that links join it to. */
  #groups(): number[] {
    const { polygons, componentCount } = this.mesh;
    const parents = Array.from({ length: componentCount }, (_, component) => component);
    const rootOf = (component: number): number => {
      while (parents[component] !== component) component = parents[component] = parents[parents[component]];
      return component;
    };
    const rootAt = (base: number): number => rootOf(polygons.view[ofPolygon(base, PolygonField.Component)]);
    for (const { from, to, cost } of this.links) if (cost < Infinity) parents[rootAt(from.base)] = rootAt(to.base);
    return parents.map((_, component) => rootOf(component));
  }

  /** In each group, the vertex that is farthest from the landmarks of the first `count` columns. */
  #farthest(groups: readonly number[], count: number): SearchEnd[] {
    const { slots, polygons, points, slotCount } = this.mesh;
    const [rows, isSeen] = [this.table.rows.view, new Uint8Array(this.mesh.vertexCount)];
    const best = new Map<number, SearchEnd & { distance: number }>();
    for (let slot = 0, fields = slots.view; slot < slotCount; slot++) {
      const vertex = fields[ofSlot(slot, SlotField.Vertex)];
      if (isSeen[vertex]) continue;
      isSeen[vertex] = 1;
      let distance = Infinity;
      for (let k = 0; k < count; k++) distance = Math.min(distance, rows[MESH_LANDMARKS * vertex + k]);
      const polygon = fields[ofSlot(slot, SlotField.Polygon)];
      const group = groups[polygons.view[ofPolygon(polygon, PolygonField.Component)]];
      if (distance > (best.get(group)?.distance ?? -1))
        best.set(group, { x: points.view[2 * slot], y: points.view[2 * slot + 1], cost: 0, polygon, distance });
    }
    return [...best.values()];
  }

  /** Each group has a landmark of its own in each column. The first run only finds where to put the first ones. */
  *build(search: MeshSearchStruct): Work {
    const groups = this.#groups();
    search.heuristic.table = this.table;
    for (let run = 0; run <= MESH_LANDMARKS; run++) {
      const sources = this.#farthest(groups, run < 2 ? run : run - 1);
      if (run === 1) this.table.rows.view.fill(Infinity);
      loadSearch(search, MeshTask.Distances, this.mesh, this.mesh, sources, []);
      search.index = Math.max(run - 1, 0);
      do yield (LANDMARKS_SHARE * run) / (MESH_LANDMARKS + 1);
      while (!runSearch(search, SLICE));
    }
    this.margin =
      ROUNDING *
      this.table.rows.view.reduce((most, distance) => (distance < Infinity && distance > most ? distance : most), 0);
    if (this.links.length === 0)
      this.graph = yield* asShare(buildVisibilityGraph(this.mesh, search), LANDMARKS_SHARE, 1);
  }
}

export class MeshPreparation implements Preparation {
  readonly #store: MeshStore;
  readonly #links: Links;
  #landmarks: MeshLandmarks | undefined;

  constructor(store: MeshStore, links: Links) {
    this.#store = store;
    this.#links = links;
  }

  /** `undefined` if there are none, or if they do not hold for a link that is there now. */
  get landmarks(): MeshLandmarks | undefined {
    const newest = this.#landmarks && this.#links.refresh().at(-1)?.[0];
    return newest && newest.id > (this.#landmarks!.links.at(-1)?.id ?? -1) ? undefined : this.#landmarks;
  }

  has({ algorithm, profile }: Options): boolean {
    return algorithm === "auto" && profile === undefined && this.landmarks !== undefined;
  }

  *build({ algorithm }: Options, isLastTry = false): Work<boolean> {
    if (algorithm !== "auto") throw unsupported(`A navigation mesh has no ${algorithm}`);
    const linkEnd = this.#links.nextId;
    if (!this.landmarks) yield* this.buildFor([...this.#links.all.values()]);
    return isLastTry || this.#links.nextId === linkEnd;
  }

  *buildFor(links: readonly MeshLink[]): Work {
    const { arena } = this.#store;
    const landmarks = Arena.build(arena, (own) => new MeshLandmarks(own, this.#store, links));
    const scratch = new Arena(arena);
    try {
      yield* landmarks.build(createSearch(scratch));
      this.#landmarks?.arena.dispose();
      this.#landmarks = landmarks;
    } finally {
      scratch.dispose();
      if (this.#landmarks !== landmarks) landmarks.arena.dispose();
    }
  }

  write(writer: ByteWriter): void {
    writer.optional(this.#landmarks, ({ links }) => writeLinkList(writer, links));
  }
}
