import { type ErrorCode, WayfareError } from "../base/errors.js";
import type { ByteReader, ByteWriter } from "../records/bytes.js";

/** Starts the outcome of a search. Its result follows if there is no refusal. */
export function writeRefusal(writer: ByteWriter, refusal: WayfareError | undefined): void {
  writer.optional(refusal, ({ code, message }) => {
    writer.text(code);
    writer.text(message);
  });
}

export function readRefusal(reader: ByteReader): WayfareError | undefined {
  return reader.flag() ? new WayfareError(reader.text() as ErrorCode, reader.text()) : undefined;
}
