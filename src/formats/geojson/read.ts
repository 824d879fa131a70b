import { checkChoice, checkFields, checkFiniteAmount, checkFunction } from "../../base/checks.js";
import { invalid } from "../../base/errors.js";
import { READER_OPTIONS, type ReaderOptions } from "../../base/text/file.js";
import { type JsonInput, readJson } from "../../base/text/json.js";
import { warnerOf } from "../../base/warnings.js";
import { type EdgeFields, Graph } from "../../index.js";
import { FORMATS } from "../../records/identify/formats.js";
import { expecting } from "../../records/identify/identify.js";
import { checkEdgeFields, EdgeLists } from "../edge-fields.js";
import { Doubts } from "./doubts.js";
import { type LineFeature, lineFeaturesOf, type Properties } from "./lines.js";
import { type Direction, directionOf, tagsOf, valuesOf } from "./tags.js";
import { type Travel, travelOn, TRAVELS } from "./travel.js";
import { Vertices } from "./vertices.js";

/** `cost`, `length` and `columns` are for the whole feature, and its segments share them by length. */
export interface GeoJsonEdge extends EdgeFields {
  /** True or 1 along the line, -1 against it, false or 0 in both directions. OpenStreetMap's words serve too. */
  oneway?: boolean | number | string | null;
}

/** The options of `readGeoJson`. `Tags` is the type of a feature's properties. */
export interface GeoJsonOptions<Tags = Properties> extends ReaderOptions {
  /** Reads OpenStreetMap's tags for this mode of travel. Costs are then seconds. */
  travel?: Travel;
  /** Called once for each feature with lines that `travel` allows. Its fields win, and `null` drops the feature. */
  edge?: (properties: Tags) => GeoJsonEdge | null | undefined;
  /** Vertices this many metres apart, or less, become one node. 0 unless set. */
  tolerance?: number;
}

interface Way extends LineFeature {
  fields: EdgeFields;
  direction: Direction;
}

function checkOneway(oneway: unknown, owner: string): Direction {
  const direction = directionOf(valuesOf(oneway));
  if (direction === undefined) throw invalid(`The oneway of ${owner}`, "true, false or -1", oneway);
  return direction;
}

function waysOf(features: LineFeature[], { travel, edge }: GeoJsonOptions, doubts: Doubts): Way[] {
  const hasHighways = !!travel && features.some(({ properties }) => tagsOf(properties)("highway").length > 0);
  const ways: Way[] = [];
  for (const { name, properties, lines } of features) {
    const tags = travel && tagsOf(properties);
    const usual = tags && travelOn(tags, travel, hasHighways);
    if (tags) doubts.seeTags(name, tags, travel, hasHighways, usual !== null);
    else if (!edge) doubts.seeUnread(name, properties);
    if (usual === null) continue;
    const given = edge?.(properties);
    if (given === null) continue;
    const own: GeoJsonEdge = given === undefined ? {} : checkEdgeFields(given, name, ["oneway"]);
    const direction = (own.oneway ?? "") === "" ? (usual?.oneway ?? 0) : checkOneway(own.oneway, name);
    const fields = { ...own, columns: own.columns && { ...own.columns }, speed: own.speed ?? usual?.speed };
    ways.push({ name, properties, lines, direction, fields });
  }
  return ways;
}

function addWay(edges: EdgeLists, vertices: Vertices, way: Way, directed: boolean): void {
  const { fields, direction, properties } = way;
  const segments: [from: number, to: number][] = [];
  for (const line of way.lines) {
    for (let i = 1, from = vertices.nodeAt(line[0]); i < line.length; i++) {
      const to = vertices.nodeAt(line[i]);
      if (to !== from) segments.push([from, to]);
      from = to;
    }
  }
  const isShared = (fields.cost ?? fields.length ?? fields.columns) !== undefined;
  const angles = isShared ? segments.map(([from, to]) => vertices.angleBetween(from, to)) : [];
  const total = angles.reduce((sum, angle) => sum + angle, 0);
  segments.forEach(([from, to], i) => {
    const share = total > 0 ? angles[i] / total : 1 / segments.length;
    if (direction >= 0) edges.add(from, to, fields, properties, share);
    if (direction <= 0 && directed) edges.add(to, from, fields, properties, share);
  });
}

/**
 * Reads the lines of GeoJSON as a geographic graph, with a node at each vertex. Lines join where they share one, and
 * other geometry is passed over. The graph is undirected unless some line is one-way.
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- as JSON.parse, which the properties come from
export function readGeoJson<Tags = Record<string, any>>(input: JsonInput, options: GeoJsonOptions<Tags> = {}): Graph {
  const {
    travel,
    edge,
    tolerance = 0,
  } = checkFields(options, [...FORMATS.geojson.options, ...READER_OPTIONS], "readGeoJson");
  if (travel !== undefined) checkChoice(travel, TRAVELS, "travel");
  if (edge !== undefined) checkFunction(edge, "edge");
  checkFiniteAmount(tolerance, "tolerance");

  const doubts = new Doubts(warnerOf(options.onWarning));
  const json = expecting("geojson", input, () => readJson(input, "The GeoJSON", options));
  const features = lineFeaturesOf(json, ({ name, properties }) => doubts.seePolygon(name, properties));
  const ways = waysOf(features, options as GeoJsonOptions, doubts);
  doubts.report(features.length);
  const lines = ways.flatMap((way) => way.lines);
  const vertices = new Vertices(
    lines.reduce((count, line) => count + line.length, 0),
    tolerance,
  );
  // Gaps are at the ends of lines, so those become nodes first and draw the other vertices to them.
  for (const line of tolerance > 0 ? lines : []) {
    vertices.nodeAt(line[0]);
    vertices.nodeAt(line[line.length - 1]);
  }
  const directed = ways.some(({ direction }) => direction !== 0);
  const edges = new EdgeLists();
  for (const way of ways) addWay(edges, vertices, way, directed);
  const { x, y } = vertices;
  const snap = travel ? "connected" : "nearest";
  return new Graph({ nodeCount: x.length, ...edges.toFields(), x, y, geographic: true, directed, snap });
}
