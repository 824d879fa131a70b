// Picks the features of GeoJSON that are streets, or barriers on them.
import { directionOf, isClosedNode } from "../streets/access.js";
import type { Doubts } from "../streets/doubts.js";
import { metresAlong } from "../streets/network.js";
import { Direction, type Travel } from "../streets/tables.js";
import { tagsOf } from "../streets/tags.js";
import { kindsOf, layerOf } from "../streets/travel.js";
import { type AllowedWay, allowWay, completeWay, type StreetOptions, type Way } from "../streets/ways.js";
import { type Feature, type Position, ringsOf } from "./lines.js";
import { schemaOf } from "./schema.js";
import type { Vertices } from "./vertices.js";

export interface Street {
  way: Way;
  lines: Position[][];
  layer: number;
}

type Candidate = Omit<Street, "way"> & { way: AllowedWay | undefined };

function metresOf(line: readonly Position[]): number {
  return metresAlong({ x: line.map(([x]) => x), y: line.map(([, y]) => y) }, [...line.keys()]);
}

/** Without `travel`, every line is a street. */
function plainCandidates(features: readonly Feature[], { edge }: StreetOptions, doubts: Doubts): Candidate[] {
  return features.flatMap(({ name, properties, lines, polygons }) => {
    if (polygons.length > 0 && tagsOf(properties)("highway").length > 0) {
      const remedy = { option: "travel", advice: "set travel, or export it as a line" };
      doubts.note("polygon", "ignored-shapes", name, "is a highway, but a polygon, so it is left out", remedy);
    }
    if (lines.length === 0) return [];
    if (!edge && directionOf(tagsOf(properties)("oneway")) !== Direction.Both) {
      const remedy = { option: "travel", advice: "set travel, or pass an edge function" };
      doubts.note("oneway", "direction", name, "has a oneway tag, but is read as two-way", remedy);
    }
    return { way: { name, properties, passage: undefined }, lines, layer: 0 };
  });
}

/** Exporters turn closed ways into polygons, so the outline of a polygon that is a highway counts as a line. */
function taggedCandidates(features: readonly Feature[], options: StreetOptions, doubts: Doubts): Candidate[] {
  const isStreet = ({ lines, polygons, properties }: Feature): boolean =>
    lines.length > 0 || (polygons.length > 0 && kindsOf(tagsOf(properties)).length > 0);
  const streets = features.filter(isStreet);
  const tags = streets.map(({ properties }) => tagsOf(properties));
  const kindsIn = schemaOf(streets, tags, options, doubts);
  return streets.map((feature, i) => {
    const way = allowWay(feature, tags[i], kindsIn(tags[i]), options, doubts);
    if (way && feature.polygons.length > 0 && !(way.passage!.forward && way.passage!.backward)) {
      const problem = "is one-way, but a polygon, which exporters may turn round";
      doubts.note("ring", "direction", feature.name, problem, { advice: "export it as a line" });
    }
    return { way, lines: way ? [...feature.lines, ...ringsOf(feature)] : [], layer: way ? layerOf(tags[i]) : 0 };
  });
}

export function streetsOf(features: readonly Feature[], options: StreetOptions, doubts: Doubts): Street[] {
  return (options.travel ? taggedCandidates : plainCandidates)(features, options, doubts).flatMap(
    ({ way: allowed, lines, layer }) => {
      const measure = (): number => lines.reduce((sum, line) => sum + metresOf(line), 0);
      const way = allowed && completeWay(allowed, measure, options);
      return way ? { way, lines, layer } : [];
    },
  );
}

/** The vertices at which a point says that the traveller may not pass. */
export function barriersOf(
  features: readonly Feature[],
  vertices: Vertices,
  travel: Travel,
  doubts: Doubts,
): Set<number> {
  const barriers = new Set<number>();
  for (const { name, properties, points } of features) {
    for (const point of points) {
      const vertex = vertices.find(point);
      const tags = vertex < 0 ? undefined : tagsOf(properties);
      if (tags && isClosedNode(tags, travel, doubts.about("node", name, tags))) barriers.add(vertex);
    }
  }
  return barriers;
}
