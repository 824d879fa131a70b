import { Inflate } from "pako";
import { WayfareError } from "../errors.js";

const MEBIBYTE = 2 ** 20;
/** A gzip file may unpack to this many bytes, or to `MAX_RATIO` times its own size if that is more. */
const UNPACKED_ALLOWANCE = 128 * MEBIBYTE;
const MAX_RATIO = 50;
const MAX_UNPACKED = 2048 * MEBIBYTE;

/** The bytes, unpacked if they are gzip. That is done in chunks, so a file stops at the limit whatever size it claims. */
export function unpacked(bytes: Uint8Array, name: string): Uint8Array {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  const limit = Math.min(Math.max(UNPACKED_ALLOWANCE, MAX_RATIO * bytes.length), MAX_UNPACKED);
  const inflater = new Inflate();
  const keep = inflater.onData.bind(inflater);
  let size = 0;
  inflater.onData = (chunk) => {
    size += chunk.length;
    if (size > limit) {
      const most = Math.floor(limit / MEBIBYTE);
      throw new WayfareError("limit", `${name} unpacks to more than ${most} MiB; if it is meant to, unpack it first`);
    }
    keep(chunk);
  };
  if (!inflater.push(bytes, true)) {
    throw new WayfareError("parse", `${name} is gzip data that is damaged or cut short (${inflater.msg})`);
  }
  return inflater.result;
}
