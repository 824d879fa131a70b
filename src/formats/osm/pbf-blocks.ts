// The frames of the PBF format (https://wiki.openstreetmap.org/wiki/PBF_Format). Each block is a big-endian u32, a
// BlobHeader of that size, and a Blob.
import { PbfReader } from "pbf";
import { show, unsupported, WayfareError } from "../../base/errors.js";
import { unpack } from "../unpack.js";
import { fault, NAME } from "./elements.js";

/** The format's own limits. */
const [MAX_HEADER_BYTES, MAX_BLOCK_BYTES] = [2 ** 16, 2 ** 25];
/** Real files unpack to less than 3 times their size. */
const [MAX_RATIO, UNPACKED_ALLOWANCE] = [20, 2 ** 27];
/** By the number of the Blob's field that holds the data. */
const COMPRESSIONS: Partial<Record<number, string>> = { 1: "", 3: "zlib", 4: "lzma", 5: "bzip2", 6: "lz4", 7: "zstd" };
const KNOWN_FEATURES = ["OsmSchema-V0.6", "DenseNodes", "LocationsOnWays"];

interface Blob {
  compression: string;
  data: Uint8Array;
  /** Once it is unpacked. */
  size: number;
}

function readBlobHeader(reader: PbfReader): { type: string; size: number } {
  const header = { type: "", size: 0 };
  for (let field; (field = reader.nextField());) {
    if (field === 1) header.type = reader.readString();
    else if (field === 3) header.size = reader.readVarint();
  }
  return header;
}

function readBlob(reader: PbfReader): Blob {
  let [size, compression, data]: [number, string?, Uint8Array?] = [0];
  for (let field; (field = reader.nextField());) {
    if (field === 2) size = reader.readVarint();
    else if (field in COMPRESSIONS) [compression, data] = [COMPRESSIONS[field], reader.readBytes()];
  }
  if (!data || size > MAX_BLOCK_BYTES) throw new Error(data ? `it claims ${size} bytes` : "it has no data");
  if (compression && compression !== "zlib" && compression !== "zstd")
    throw unsupported(`${NAME} is packed with ${compression}; rewrite it with "osmium cat", which uses zlib`);
  return { compression: compression!, data, size: compression ? size : data.length };
}

function checkFeatures(reader: PbfReader): void {
  for (let field; (field = reader.nextField());) {
    const feature = field === 4 ? reader.readString() : KNOWN_FEATURES[0];
    if (feature === "HistoricalInformation")
      throw unsupported(`${NAME} holds the history of its elements; take one moment of it with "osmium time-filter"`);
    if (!KNOWN_FEATURES.includes(feature)) throw unsupported(`${NAME} needs the unknown feature ${show(feature)}`);
  }
}

/** Yields what `decode` makes of each PrimitiveBlock. Anything else than a `WayfareError` from it counts as damage. */
export function* decodeBlocks<T>(bytes: Uint8Array, decode: (block: Uint8Array) => T): Generator<T> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  let [offset, allowance] = [0, UNPACKED_ALLOWANCE + MAX_RATIO * bytes.length];
  const take = (size: number): Uint8Array => {
    if (size > bytes.length - offset) throw fault("the last block is cut short", { advice: "download the file again" });
    return bytes.subarray(offset, (offset += size));
  };
  function next(): T | undefined {
    take(4);
    const headerSize = view.getUint32(offset - 4);
    if (headerSize > MAX_HEADER_BYTES) throw new Error(`its header claims ${headerSize} bytes`);
    const header = readBlobHeader(new PbfReader(take(headerSize)));
    const { compression, data, size } = readBlob(new PbfReader(take(header.size)));
    if ((allowance -= size) < 0) throw new WayfareError("limit", `${NAME} unpacks to over ${MAX_RATIO} times its size`);
    const block = compression ? unpack(data, compression, size) : data;
    if (header.type === "OSMData") return decode(block);
    if (header.type !== "OSMHeader") throw new Error(`it has the type ${show(header.type)}`);
    return void checkFeatures(new PbfReader(block));
  }
  while (offset < bytes.length) {
    const start = offset;
    let decoded: T | undefined;
    try {
      decoded = next();
    } catch (cause) {
      if (cause instanceof WayfareError) throw cause;
      throw fault(`the block at byte ${start} is damaged (${(cause as Error).message})`, { cause });
    }
    if (decoded) yield decoded;
  }
}
