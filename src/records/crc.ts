import CRC32 from "crc-32";
import { asBytes } from "../base/bytes.js";

/** CRC-32 as in zlib. It goes on from the checksum of what came `before`. */
export function crc32(data: ArrayBufferView, before = 0): number {
  return CRC32.buf(asBytes(data)!, before) >>> 0;
}
