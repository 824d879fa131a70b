import { checkFields } from "../../base/checks.js";
import { WayfareError } from "../../base/errors.js";
import { isFileInput, READER_OPTIONS, type ReaderOptions, TextFile } from "../../base/text/file.js";
import { type JsonInput, parseJson, readJson } from "../../base/text/json.js";
import { warnerOf } from "../../base/warnings.js";
import { Graph } from "../../index.js";
import { handingOver, type SetTurn } from "../../records/handover.js";
import { isPbf } from "../../records/identify/foreign.js";
import { FORMATS } from "../../records/identify/formats.js";
import { expecting } from "../../records/identify/identify.js";
import { Keys } from "../../records/keys.js";
import { Doubts } from "../streets/doubts.js";
import { type DelayOf, StreetEdges } from "../streets/edges.js";
import { Network } from "../streets/network.js";
import { columnOf, SIGNAL_DELAYS, type Travel, U_TURN_DELAYS } from "../streets/tables.js";
import type { Properties } from "../streets/tags.js";
import { checkStreetOptions, type StreetOptions } from "../streets/ways.js";
import { type Batch, type Interest, NAME } from "./elements.js";
import { Extract } from "./extract.js";
import { Junctions } from "./junctions.js";
import { Mark, marksOf, signalFor } from "./marks.js";
import { decodeOverpass } from "./overpass.js";
import { decodePbf } from "./pbf.js";
import { Restrictions } from "./restrictions.js";
import { decodeXml } from "./xml.js";

/** The options of `readOsm`. A way's tags are strings, and `"@id"` is its id, as a number. */
export interface OsmOptions<Tags = Properties> extends StreetOptions<Tags>, ReaderOptions {
  /** Whose rules, speeds and restrictions apply. Costs are seconds, or more on roads for local access. */
  travel: Travel;
}

const MAX_PBF_MEBIBYTES = 256;
const FILE_NAME = /^.{1,4096}\.(?:pbf|osm|xml|json|gz)$/i;

function batchesOf(input: JsonInput, options: ReaderOptions, interest: Interest): Iterable<Batch> {
  if (!isFileInput(input)) return decodeOverpass(readJson(input, NAME));
  const file = new TextFile(input, NAME, options);
  const { source } = file;
  if (!isPbf(source)) {
    const head = file.head.trimStart();
    if (head.startsWith("<")) return decodeXml(file.chunks());
    if (head.startsWith("{")) return decodeOverpass(parseJson(file.text(), NAME));
    if (typeof input === "string" && FILE_NAME.test(input))
      throw new WayfareError("parse", `${NAME} is not PBF, XML or JSON`, { advice: "pass its contents, not its name" });
    throw new WayfareError("parse", `${NAME} is ${head === "" ? "empty" : "not PBF, XML or JSON"}`);
  }
  if (typeof source === "string")
    throw new WayfareError("invalid-input", `${NAME} is PBF, so pass its bytes and not text`);
  if (source.length > MAX_PBF_MEBIBYTES * 2 ** 20) {
    const advice = 'keep only its streets with "osmium tags-filter", or cut a smaller extract';
    throw new WayfareError("limit", `${NAME} is over ${MAX_PBF_MEBIBYTES} MiB of PBF`, { advice });
  }
  return decodePbf(source, interest);
}

/** A signal between two nodes slows its edge. One at a node delays the turns there. */
function signalsWithin(marks: Uint8Array, delay: number): DelayOf {
  return ({ vertices, first, last }, isBackward) => {
    let seconds = 0;
    for (let i = first + 1; i < last; i++) if (marks[vertices[i]] & signalFor(isBackward)) seconds += delay;
    return seconds;
  };
}

function keysOf({ vertices }: Extract, { vertexOfNode }: Network): Keys {
  const keys = new Keys();
  vertexOfNode.forEach((vertex, node) => keys.addNew(String(vertices.idAt(vertex)), node));
  return keys;
}

/**
 * Reads the streets of `.osm.pbf`, OSM XML or Overpass JSON, gzipped or not, with their turn restrictions and barriers.
 * The graph has a node at each junction, end and barrier, whose key is its id. An edge's `properties` are its way's tags.
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- tags are strings, but "@id" is a number
export function readOsm<Tags = Record<string, any>>(input: JsonInput, options: OsmOptions<Tags>): Graph {
  const { travel } = checkFields(options ?? {}, [...FORMATS.osm.options, ...READER_OPTIONS], "readOsm");
  if (travel === undefined) {
    const advice = 'set travel to "car", "bike" or "foot"';
    throw new WayfareError("invalid-input", "OpenStreetMap's streets are read for one way of travelling", {
      option: "travel",
      advice,
    });
  }
  checkStreetOptions(options);
  const warn = warnerOf(options.onWarning);
  const doubts = new Doubts(warn, NAME);
  const extract = new Extract(options as StreetOptions, doubts);
  expecting("osm", input, () => {
    for (const batch of batchesOf(input, options, extract.interest)) extract.add(batch);
  });

  const positions = extract.takePositions();
  const marks = marksOf(extract, travel, doubts);
  const network = new Network(positions, extract.linesAt(positions), (vertex) => (marks[vertex] & Mark.Barrier) !== 0);
  const edges = new StreetEdges(network, signalsWithin(marks, columnOf(SIGNAL_DELAYS, travel)));
  const junctions = new Junctions(network, edges.directedEdges);
  const restrictions = new Restrictions(extract, junctions, travel, doubts);
  doubts.report();
  if (network.stretches.length === 0) {
    const problem = extract.hasWays
      ? `has no street for travel by ${travel} with the positions of its nodes`
      : "has no ways";
    warn("ignored-shapes", `The OpenStreetMap file ${problem}, so the graph is empty`, {
      advice: "export the ways with their nodes",
    });
  }

  const setTurns = (setTurn: SetTurn): void => {
    junctions.setAll(marks, travel, junctions.setter(setTurn));
    restrictions.setAll(junctions.setter(setTurn));
  };
  const fields = { ...edges.toFields(), snap: "connected", uTurnCost: columnOf(U_TURN_DELAYS, travel) } as const;
  return new Graph(handingOver(fields, { keys: keysOf(extract, network), shapes: edges.shapes(), setTurns }));
}
