// Finds the features in GeoJSON (RFC 7946) and checks their positions.
import { show, WayfareError } from "../../base/errors.js";
import { isRecord } from "../is-record.js";
import type { Properties } from "../streets/tags.js";

/** Longitude and latitude, and perhaps a height. */
export type Position = readonly number[];

/** A feature, or a geometry that stands alone. */
export interface Feature {
  /** For messages. */
  name: string;
  properties: Properties;
  lines: Position[][];
  /** The `coordinates` of each, which have not been checked. */
  polygons: unknown[];
  points: Position[];
}

/** Most collections within each other. */
const MAX_NESTING = 200;
/** Reference systems in degrees: OGC's, EPSG's block of geographic ones, and later national datums. */
const IN_DEGREES = /CRS:?(84|83|27)h?$|WGS ?84$|\D(4\d{3}|6318|6668|6706|7844)$/i;
const REPROJECT = "convert the file to longitude and latitude (EPSG:4326)";

/** An object in a file may have a `length` without being a list. */
function describe(value: unknown): string {
  return isRecord(value) ? "an object" : show(value);
}

function fault(message: string): WayfareError {
  return new WayfareError("parse", `In the GeoJSON, ${message}`);
}

function listOf(value: unknown, what: string, name: string): unknown[] {
  if (!Array.isArray(value)) throw fault(`${what} of ${name} must be a list, not ${describe(value)}`);
  return value;
}

/** Files from before the RFC may name their reference system. */
function checkCrs({ crs }: Properties): void {
  if (!isRecord(crs) || !isRecord(crs.properties)) return;
  const { name, code } = crs.properties;
  const system = typeof code === "number" ? `EPSG:${code}` : name;
  if (typeof system === "string" && !IN_DEGREES.test(system)) {
    throw fault(`the "crs" is ${describe(system)}, which is projected or unknown; ${REPROJECT}`);
  }
}

function checkLine(coordinates: unknown, name: string): Position[] {
  const line = listOf(coordinates, "a line", name);
  for (let i = 0; i < line.length; i++) {
    const position = line[i];
    if (!Array.isArray(position)) throw fault(`position ${i} of ${name} must be a list, not ${describe(position)}`);
    const [x, y] = position as unknown[];
    const areNumbers = Number.isFinite(x) && Number.isFinite(y);
    if (areNumbers && Math.abs(x as number) <= 360 && Math.abs(y as number) <= 90) continue;
    const found = `position ${i} of ${name} is [${describe(x)}, ${describe(y)}]`;
    if (!areNumbers) throw fault(`${found}, which is not two numbers`);
    if (Math.abs(x as number) <= 90 && Math.abs(y as number) <= 180) {
      throw fault(`${found}, whose latitude is beyond 90: longitude must come first, and must not be projected`);
    }
    throw fault(`${found}, which looks projected; ${REPROJECT}`);
  }
  return line as Position[];
}

const isPosition = (value: unknown): value is Position =>
  Array.isArray(value) && [0, 1].every((i) => Number.isFinite(value[i]) && Math.abs(value[i]) <= 360);

/** The coordinates of a geometry of a type, or of each member of its Multi- form. */
const membersOf = ({ type, coordinates }: Properties, single: string): unknown[] =>
  type !== single && Array.isArray(coordinates) ? coordinates : [coordinates];

/** The outlines of a feature's polygons and of their holes. */
export function ringsOf({ name, polygons }: Feature): Position[][] {
  const rings = polygons.flatMap((polygon) => listOf(polygon, "the rings", name).map((ring) => checkLine(ring, name)));
  return rings.filter((ring) => ring.length > 1);
}

/** In the file's order. */
export function featuresOf(root: unknown): Feature[] {
  const features: Feature[] = [];

  function visit(object: unknown, name: string, owner: Feature | undefined, depth: number): void {
    if (depth > MAX_NESTING) throw new WayfareError("limit", `The GeoJSON is nested over ${MAX_NESTING} levels deep`);
    if (!isRecord(object)) throw fault(`${name} must be an object with a "type", not ${describe(object)}`);
    checkCrs(object);
    const { type } = object;
    if (type === "FeatureCollection" && !owner) {
      const members = listOf(object.features, 'the "features"', name);
      for (let i = 0; i < members.length; i++) visit(members[i], `feature ${i}`, undefined, depth + 1);
    } else if (!owner) {
      const properties = (type === "Feature" ? object.properties : undefined) ?? {};
      // Some writers give an empty list for an empty object.
      if (!isRecord(properties) && !(Array.isArray(properties) && properties.length === 0)) {
        throw fault(`the "properties" of ${name} must be an object, not ${describe(properties)}`);
      }
      const feature: Feature = {
        name,
        properties: isRecord(properties) ? properties : {},
        lines: [],
        polygons: [],
        points: [],
      };
      if (type !== "Feature") visit(object, name, feature, depth);
      else if (object.geometry !== null) visit(object.geometry, `the geometry of ${name}`, feature, depth + 1);
      features.push(feature);
    } else if (type === "GeometryCollection") {
      for (const member of listOf(object.geometries, 'the "geometries"', name)) visit(member, name, owner, depth + 1);
    } else if (type === "LineString" || type === "MultiLineString") {
      const parts = type === "LineString" ? [object.coordinates] : listOf(object.coordinates, "the lines", name);
      for (const part of parts) {
        const line = checkLine(part, owner.name);
        if (line.length > 1) owner.lines.push(line);
      }
    } else if (type === "Polygon" || type === "MultiPolygon") {
      for (const polygon of membersOf(object, "Polygon")) owner.polygons.push(polygon);
    } else if (type === "Point" || type === "MultiPoint") {
      for (const point of membersOf(object, "Point")) if (isPosition(point)) owner.points.push(point);
    } else {
      throw fault(`the "type" of ${name} is ${describe(type)}, which is no GeoJSON type that can stand there`);
    }
  }

  visit(root, "the top level", undefined, 0);
  return features;
}
