import { invalid, unsupported } from "../../base/errors.js";
import type { Field, Path, Point } from "../../index.js";
import { isField, isPath } from "../answers.js";

export interface GeoJsonLine {
  type: "LineString";
  coordinates: [number, number][];
}

/** Without a path, the geometry and the cost, distance and duration are `null`. */
export interface GeoJsonPath {
  type: "Feature";
  geometry: GeoJsonLine | null;
  properties: Pick<Path, "status" | "partial"> & Record<"cost" | "distance" | "duration", number | null>;
}

/** The lines that a field reaches, one feature each. */
export interface GeoJsonField {
  type: "FeatureCollection";
  features: { type: "Feature"; geometry: GeoJsonLine; properties: Record<"edge" | "fromCost" | "toCost", number> }[];
}

const NO_COORDINATES = "toGeoJson needs a map whose nodes have coordinates";

/** A line needs two positions, so a lone point is given twice. */
function lineOf(points: Point[]): GeoJsonLine {
  const positions = points.length === 1 ? [points[0], points[0]] : points;
  return { type: "LineString", coordinates: positions.map(({ x, y }) => [x, y]) };
}

function featureOf({ status, partial, nodes, points, cost, distance, duration }: Path): GeoJsonPath {
  if (nodes.length > 0 && points.length === 0) throw unsupported(NO_COORDINATES);
  const finite = (value: number): number | null => (Number.isFinite(value) ? value : null);
  return {
    type: "Feature",
    geometry: points.length > 0 ? lineOf(points) : null,
    properties: { status, partial, cost: finite(cost), distance: finite(distance), duration: finite(duration) },
  };
}

function collectionOf(field: Field): GeoJsonField {
  const { lines, nodes } = field;
  if (lines.length === 0 && nodes.length > 0 && field.path(nodes[0]).points.length === 0) {
    throw unsupported(NO_COORDINATES);
  }
  return {
    type: "FeatureCollection",
    features: lines.map(({ from, to, edge, fromCost, toCost }) => ({
      type: "Feature",
      geometry: lineOf([from, to]),
      properties: { edge, fromCost, toCost },
    })),
  };
}

/** A path as one feature, or a field as the lines that it reaches, cut at `maxCost`. */
export function toGeoJson(path: Path): GeoJsonPath;
export function toGeoJson(field: Field): GeoJsonField;
export function toGeoJson(pathOrField: Path | Field): GeoJsonPath | GeoJsonField;
export function toGeoJson(pathOrField: Path | Field): GeoJsonPath | GeoJsonField {
  if (isPath(pathOrField)) return featureOf(pathOrField);
  if (isField(pathOrField)) return collectionOf(pathOrField);
  throw invalid("What toGeoJson writes", "a path or a field", pathOrField);
}
