import { checkBoolean, checkFields, checkFiniteAmount } from "../../base/checks.js";
import { isFileInput, READER_OPTIONS, type ReaderOptions, TextFile } from "../../base/text/file.js";
import { type JsonInput, readJson } from "../../base/text/json.js";
import { warnerOf } from "../../base/warnings.js";
import { Graph } from "../../index.js";
import { handingOver } from "../../records/handover.js";
import { FORMATS } from "../../records/identify/formats.js";
import { expecting } from "../../records/identify/identify.js";
import { parseJsonOrSequence } from "../../records/identify/sequence.js";
import { Doubts } from "../streets/doubts.js";
import { StreetEdges } from "../streets/edges.js";
import { type Line, Network } from "../streets/network.js";
import type { Properties } from "../streets/tags.js";
import { checkStreetOptions, type StreetOptions } from "../streets/ways.js";
import { featuresOf } from "./lines.js";
import { cutAtBarriers, separateLayers } from "./separate.js";
import { barriersOf, type Street, streetsOf } from "./streets.js";
import { Vertices } from "./vertices.js";

/** The options of `readGeoJson`. `Tags` is the type of a feature's properties. */
export interface GeoJsonOptions<Tags = Properties> extends StreetOptions<Tags>, ReaderOptions {
  /** Vertices this many metres apart, or less, become one node. 0 unless set. */
  tolerance?: number;
  /** Makes nodes only where lines meet or end. The other vertices go into the shapes of edges. */
  simplify?: boolean;
}

function parse(input: JsonInput, options: ReaderOptions): unknown {
  const name = "The GeoJSON";
  return isFileInput(input)
    ? parseJsonOrSequence(new TextFile(input, name, options).text(), name)
    : readJson(input, name);
}

function verticesFor(streets: readonly Street[], tolerance: number): Vertices {
  const lines = streets.flatMap((street) => street.lines);
  const vertices = new Vertices(
    lines.reduce((count, line) => count + line.length, 0),
    tolerance,
  );
  // Gaps are at the ends of lines, so those come first and draw the other vertices to them.
  for (const line of tolerance > 0 ? lines : []) {
    vertices.add(line[0]);
    vertices.add(line[line.length - 1]);
  }
  return vertices;
}

/**
 * Reads the lines of GeoJSON as a geographic graph, with a node at each vertex unless it is to `simplify`. Lines join
 * where they share one. The graph is undirected unless some line differs by direction.
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- as JSON.parse, which the properties come from
export function readGeoJson<Tags = Record<string, any>>(input: JsonInput, options: GeoJsonOptions<Tags> = {}): Graph {
  checkFields(options, [...FORMATS.geojson.options, ...READER_OPTIONS], "readGeoJson");
  const { travel, tolerance = 0, simplify = false } = options;
  checkStreetOptions(options);
  checkFiniteAmount(tolerance, "tolerance");
  checkBoolean(simplify, "simplify");

  const warn = warnerOf(options.onWarning);
  const doubts = new Doubts(warn, "the GeoJSON");
  const features = featuresOf(expecting("geojson", input, () => parse(input, options)));
  const streets = streetsOf(features, options as GeoJsonOptions, doubts);
  const vertices = verticesFor(streets, tolerance);
  const layered = streets.flatMap(({ way, layer, lines }) =>
    lines.map((line) => ({ way, layer, vertices: line.map((position) => vertices.add(position)) })),
  );
  const barriers = travel ? barriersOf(features, vertices, travel, doubts) : new Set<number>();
  doubts.report();
  if (streets.length === 0 && features.every(({ lines }) => lines.length === 0)) {
    const advice = "export the layer of lines, since points and polygons are left out";
    warn("ignored-shapes", "The GeoJSON has no lines, so the graph is empty", { advice });
  }

  if (travel) separateLayers(layered, vertices);
  const cut = ({ way, vertices: line }: Line): Line[] =>
    cutAtBarriers(line, barriers, vertices).map((part) => ({ way, vertices: part }));
  const edges = new StreetEdges(
    new Network(vertices, barriers.size > 0 ? layered.flatMap(cut) : layered, () => !simplify),
  );
  return new Graph(
    handingOver({ ...edges.toFields(), snap: travel ? "connected" : "nearest" }, { shapes: edges.shapes() }),
  );
}
