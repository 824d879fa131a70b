// OpenStreetMap's elements, as each form of its files is decoded into them.
import { WayfareError } from "../../base/errors.js";

export type OsmTags = Record<string, string>;

/** Positions are whole numbers of this many to a degree, as in OpenStreetMap's database. */
export const UNITS_PER_DEGREE = 1e7;

export interface OsmWay {
  id: number;
  /** If it has no tags that are wanted, it may lack both. */
  nodes: number[];
  tags: OsmTags | undefined;
}

export interface OsmMember {
  type: string;
  ref: number;
  role: string;
}

export interface OsmRelation {
  id: number;
  members: OsmMember[];
  tags: OsmTags;
}

/** Some of a file's elements. Most nodes have only a position, so those are three lists. */
export class Batch {
  readonly nodeIds: number[] = [];
  readonly longitudes: number[] = [];
  readonly latitudes: number[] = [];
  readonly taggedNodes: { id: number; tags: OsmTags }[] = [];
  readonly ways: OsmWay[] = [];
  readonly relations: OsmRelation[] = [];
  /** What Overpass says when it has given up on a query. */
  remark: string | undefined;

  /** For a position in degrees, which may be missing or wrong. */
  place(id: number, longitude: number, latitude: number): void {
    this.nodeIds.push(id);
    this.longitudes.push(Math.round(longitude * UNITS_PER_DEGREE));
    this.latitudes.push(Math.round(latitude * UNITS_PER_DEGREE));
  }
}

/** An element is of interest if one of its keys is. A decoder may leave out the tags of the others. */
export type Interest = Record<"node" | "way" | "relation", RegExp>;

export const NAME = "the OpenStreetMap file";

export function fault(problem: string, options?: { cause?: unknown; advice?: string }): WayfareError {
  return new WayfareError("parse", `In ${NAME}, ${problem}`, options);
}
