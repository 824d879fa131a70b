// The shortest-path files of the 9th DIMACS Implementation Challenge. A line that starts with "c" is a comment.
//   .gr   p sp NODES ARCS      then   a FROM TO WEIGHT
//   .co   p aux sp co NODES    then   v ID X Y
import { checkBoolean, checkFields } from "../base/checks.js";
import { MAX_EDGES, MAX_FLOAT32, MAX_NODES } from "../base/limits.js";
import { type FileInput, READER_OPTIONS, type ReaderOptions, TextFile } from "../base/text/file.js";
import { LineScanner } from "../base/text/line-scanner.js";
import { Graph } from "../index.js";
import { FORMATS } from "../records/identify/formats.js";
import { expecting } from "../records/identify/identify.js";

/** The options of `readDimacs`. */
export interface DimacsOptions extends ReaderOptions {
  /** The contents of the `.co` file, which must place every node. */
  coordinates?: FileInput;
  /** The coordinates are longitude and latitude in millionths of a degree. */
  geographic?: boolean;
}

/** The file's ids run from `firstId`, 0 or 1, to `firstId + nodeCount - 1`. */
interface Numbering {
  firstId: number;
  nodeCount: number;
}

interface Arcs {
  from: Int32Array;
  to: Int32Array;
  cost: Float64Array;
}

const SHORTEST_ARC_LINE = "a 1 1 1\n".length;
const UNITS_PER_DEGREE = 1e6;

/**
 * Reads a directed graph in DIMACS form. A node's key is its id in the file, an edge's id is its arc's place there, and
 * its cost is the arc's weight. Ids may start at 0 or 1. Without a `p` line, the nodes run up to the highest id used.
 */
export function readDimacs(input: FileInput, options: DimacsOptions = {}): Graph {
  const { coordinates, geographic = false } = checkFields(
    options,
    [...FORMATS.dimacs.options, ...READER_OPTIONS],
    "readDimacs",
  );
  checkBoolean(geographic, "geographic");

  const linesOf = (file: FileInput, name: string): LineScanner => new LineScanner(new TextFile(file, name, options));
  const { firstId, nodeCount, ...arcs } = expecting("dimacs", input, () =>
    readArcs(linesOf(input, "the DIMACS graph")),
  );
  const places =
    coordinates === undefined
      ? undefined
      : readCoordinates(linesOf(coordinates, "the DIMACS coordinates"), { firstId, nodeCount }, geographic);

  const keys = new Array<string>(nodeCount);
  for (let node = 0; node < nodeCount; node++) keys[node] = String(firstId + node);
  return new Graph({ nodeCount, ...arcs, keys, ...places });
}

/** Moves to the next line that is no comment. */
function nextRecord(lines: LineScanner): boolean {
  while (lines.nextLine()) if (!lines.startsWith("c")) return true;
  return false;
}

function readProblemLine(lines: LineScanner): { nodeCount: number; arcCount: number } {
  if (lines.accept("aux")) throw lines.error('"p aux" starts a file of coordinates or queries, not a graph');
  if (!lines.accept("sp")) throw lines.unexpected('"p sp NODES ARCS"');
  const nodeCount = lines.whole("the number of nodes");
  lines.checkLimit(nodeCount, MAX_NODES, "nodes");
  const arcCount = lines.whole("the number of arcs");
  lines.checkLimit(arcCount, MAX_EDGES, "arcs");
  lines.endLine();
  return { nodeCount, arcCount };
}

/** Returns the arcs with their ends as node ids. */
function readArcs(lines: LineScanner): Arcs & Numbering {
  if (!nextRecord(lines)) throw lines.error('the file has neither a "p" line nor an arc');
  const declared = lines.accept("p") ? readProblemLine(lines) : undefined;

  // The file's size bounds its arcs, so a header cannot claim memory that the file does not fill.
  const capacity = Math.min(declared?.arcCount ?? MAX_EDGES, Math.ceil(lines.size / SHORTEST_ARC_LINE));
  const from = new Int32Array(capacity);
  const to = new Int32Array(capacity);
  const cost = new Float64Array(capacity);
  let count = 0;
  let firstId = 1;
  let lastId = 0;

  for (let more = declared === undefined || nextRecord(lines); more; more = nextRecord(lines)) {
    if (!lines.accept("a")) throw lines.unexpected('an arc, "a FROM TO WEIGHT"');
    const tail = lines.whole("the arc's first node");
    const head = lines.whole("the arc's second node");
    const weight = lines.number("the arc's weight", 0, MAX_FLOAT32);
    lines.endLine();

    if (tail === 0 || head === 0) firstId = 0;
    lastId = Math.max(lastId, tail, head);
    if (declared === undefined) {
      lines.checkLimit(lastId - firstId + 1, MAX_NODES, "nodes");
      lines.checkLimit(count + 1, MAX_EDGES, "arcs");
    } else if (lastId - firstId >= declared.nodeCount) {
      throw lines.error(
        `ids from ${firstId} to ${lastId} are more than the ${declared.nodeCount} nodes of the "p" line`,
      );
    } else if (count === declared.arcCount) {
      throw lines.error(`there are more arcs than the ${declared.arcCount} of the "p" line`);
    }
    from[count] = tail;
    to[count] = head;
    cost[count++] = weight;
  }
  if (declared !== undefined && count < declared.arcCount) {
    throw lines.error(`the file ends after ${count} of the ${declared.arcCount} arcs of its "p" line`);
  }

  for (let arc = 0; arc < count; arc++) {
    from[arc] -= firstId;
    to[arc] -= firstId;
  }
  const nodeCount = declared?.nodeCount ?? lastId - firstId + 1;
  return {
    firstId,
    nodeCount,
    from: from.subarray(0, count),
    to: to.subarray(0, count),
    cost: cost.subarray(0, count),
  };
}

function readCoordinatesHeader(lines: LineScanner, nodeCount: number): void {
  if (!(lines.accept("aux") && lines.accept("sp") && lines.accept("co"))) throw lines.unexpected('"p aux sp co NODES"');
  const declared = lines.whole("the number of nodes");
  if (declared !== nodeCount) throw lines.error(`the file is for ${declared} nodes, but the graph has ${nodeCount}`);
  lines.endLine();
}

function readCoordinates(
  lines: LineScanner,
  { firstId, nodeCount }: Numbering,
  geographic: boolean,
): { x: Float64Array; y: Float64Array; geographic: boolean } {
  const x = new Float64Array(nodeCount).fill(NaN);
  const y = new Float64Array(nodeCount);
  const scale = geographic ? UNITS_PER_DEGREE : 1;
  const [nameOfX, mostX] = geographic ? ["the longitude in millionths of a degree", 180 * scale] : ["x", MAX_FLOAT32];
  const [nameOfY, mostY] = geographic ? ["the latitude in millionths of a degree", 90 * scale] : ["y", MAX_FLOAT32];

  let more = nextRecord(lines);
  if (more && lines.accept("p")) {
    readCoordinatesHeader(lines, nodeCount);
    more = nextRecord(lines);
  }
  for (; more; more = nextRecord(lines)) {
    if (!lines.accept("v")) throw lines.unexpected('a node, "v ID X Y"');
    const node = lines.whole("the node's id", firstId, firstId + nodeCount - 1) - firstId;
    if (!Number.isNaN(x[node])) throw lines.error(`node ${firstId + node} is placed a second time`);
    x[node] = lines.number(nameOfX, -mostX, mostX) / scale;
    y[node] = lines.number(nameOfY, -mostY, mostY) / scale;
    lines.endLine();
  }

  const unplaced = x.findIndex(Number.isNaN);
  if (unplaced >= 0) throw lines.error(`the file ends without placing node ${firstId + unplaced}`);
  return { x, y, geographic };
}
