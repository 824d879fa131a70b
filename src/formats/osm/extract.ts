// Keeps what routing needs of a file's elements, in whatever order they come, and however often.
import { checkLimit, MAX_NODES } from "../../base/limits.js";
import type { Doubts } from "../streets/doubts.js";
import { type Line, metresAlong, type Positions } from "../streets/network.js";
import { tagsOf } from "../streets/tags.js";
import { kindsOf } from "../streets/travel.js";
import { type AllowedWay, allowWay, completeWay, type StreetOptions } from "../streets/ways.js";
import {
  type Batch,
  fault,
  type Interest,
  type OsmRelation,
  type OsmTags,
  type OsmWay,
  UNITS_PER_DEGREE,
} from "./elements.js";
import { IdIndex } from "./id-index.js";

const INTEREST: Interest = {
  node: /^(barrier|highway)$|^(locked|maxheight|maxwidth|access|vehicle|motor_vehicle|motorcar|bicycle|foot)\b/,
  way: /^(highway|route|railway|public_transport|man_made)$/,
  relation: /^restriction\b/,
};

/** The nodes of a batch, at 16 bytes each. */
interface NodeList {
  ids: Float64Array;
  longitudes: Int32Array;
  latitudes: Int32Array;
}

export const CLIPPED = { advice: "to keep it whole, cut a larger extract, or one with complete ways and relations" };

export class Extract {
  readonly interest: Interest;
  /** The nodes of the ways that are allowed. Their indexes are the vertices. */
  readonly vertices = new IdIndex();
  readonly relations = new Map<number, OsmRelation>();
  readonly taggedNodes: Batch["taggedNodes"] = [];
  readonly #options: StreetOptions;
  readonly #doubts: Doubts;
  #nodeLists: NodeList[] = [];
  /** The ids of all ways, and of those that have been judged. */
  readonly #wayLists: Float64Array[] = [];
  readonly #judged = new IdIndex();
  readonly #allowed: { way: AllowedWay; vertices: number[] }[] = [];

  constructor(options: StreetOptions, doubts: Doubts) {
    this.#options = options;
    this.#doubts = doubts;
    this.interest = options.allow ? { ...INTEREST, way: /./ } : INTEREST;
  }

  add({ nodeIds, longitudes, latitudes, taggedNodes, ways, relations, remark }: Batch): void {
    if (remark !== undefined && /error/i.test(remark))
      throw fault(`Overpass says that the answer is incomplete: ${remark.slice(0, 200)}`, {
        advice: "ask for a smaller area",
      });
    for (let i = 0; i < nodeIds.length; i++) {
      if (Math.abs(longitudes[i]) <= 180 * UNITS_PER_DEGREE && Math.abs(latitudes[i]) <= 90 * UNITS_PER_DEGREE)
        continue;
      const [x, y] = [longitudes[i] / UNITS_PER_DEGREE, latitudes[i] / UNITS_PER_DEGREE];
      throw fault(`node ${nodeIds[i]} has the longitude ${x} and the latitude ${y}, which is no place on Earth`);
    }
    if (nodeIds.length > 0)
      this.#nodeLists.push({
        ids: new Float64Array(nodeIds),
        longitudes: new Int32Array(longitudes),
        latitudes: new Int32Array(latitudes),
      });
    const isWanted = (tags: OsmTags, keys: RegExp): boolean => Object.keys(tags).some((key) => keys.test(key));
    for (const node of taggedNodes) if (isWanted(node.tags, INTEREST.node)) this.taggedNodes.push(node);
    for (const each of relations) if (isWanted(each.tags, INTEREST.relation)) this.relations.set(each.id, each);
    if (ways.length > 0) this.#wayLists.push(new Float64Array(ways.map(({ id }) => id)));
    for (const way of ways) this.#addWay(way);
  }

  #addWay({ id, nodes, tags: own }: OsmWay): void {
    if (!own) return;
    const tags = tagsOf(own);
    const kinds = kindsOf(tags);
    if ((kinds.length === 0 && !this.#options.allow) || this.#judged.indexOf(id) >= 0) return;
    const name = `way ${id}`;
    if (nodes.length === 0) {
      const advice = 'in Overpass, ask for "out body" or "out geom"';
      return this.#doubts.note("bare way", "clipped", name, "lists no nodes, so it is left out", { advice });
    }
    this.#judged.add(id);
    const way = allowWay(
      { name, properties: Object.assign(own, { "@id": id }) },
      tags,
      kinds,
      this.#options,
      this.#doubts,
    );
    if (!way) return;
    this.#allowed.push({ way, vertices: nodes.map((node) => this.vertices.add(node)) });
    checkLimit(this.vertices.length, MAX_NODES, "points of streets");
  }

  get hasWays(): boolean {
    return this.#wayLists.length > 0;
  }

  /** Those of some ways that the file lacks. */
  missingAmong(wayIds: Iterable<number>): Set<number> {
    const missing = new Set(wayIds);
    for (const ids of missing.size > 0 ? this.#wayLists : []) for (const id of ids) missing.delete(id);
    return missing;
  }

  /** NaN for a vertex that the file lacks. It must come once, after the last batch. */
  takePositions(): Positions {
    const [x, y] = [0, 1].map(() => new Float64Array(this.vertices.length).fill(NaN));
    for (const { ids, longitudes, latitudes } of this.#nodeLists) {
      for (let i = 0; i < ids.length; i++) {
        const vertex = this.vertices.indexOf(ids[i]);
        if (vertex < 0) continue;
        x[vertex] = longitudes[i] / UNITS_PER_DEGREE;
        y[vertex] = latitudes[i] / UNITS_PER_DEGREE;
      }
    }
    this.#nodeLists = [];
    return { x, y };
  }

  /** A way that leaves the file is cut there, and may come back as another line. */
  linesAt(positions: Positions): Line[] {
    const lines: Line[] = [];
    const isMissing = (vertex: number): boolean => Number.isNaN(positions.x[vertex]);
    for (const { way: allowed, vertices } of this.#allowed) {
      const isClipped = vertices.some(isMissing);
      const way = completeWay(allowed, () => (isClipped ? 0 : metresAlong(positions, vertices)), this.#options);
      if (!way) continue;
      if (isClipped)
        this.#doubts.note("way", "clipped", way.name, "has nodes that the file lacks, so it is cut there", CLIPPED);
      for (let first = 0, end = 0; end <= vertices.length; end++) {
        if (end < vertices.length && !isMissing(vertices[end])) continue;
        if (end - first > 1) lines.push({ way, vertices: isClipped ? vertices.slice(first, end) : vertices });
        first = end + 1;
      }
    }
    return lines;
  }
}
