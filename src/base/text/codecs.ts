type Codecs = Pick<typeof globalThis, "TextDecoder" | "TextEncoder">;

/** Jest's jsdom hides Node's codecs, and an import of them would trip bundlers. */
function codecs(): Codecs {
  if (typeof TextDecoder === "function" && typeof TextEncoder === "function") return globalThis;
  return (globalThis.process?.getBuiltinModule?.("node:util") as unknown as Codecs | undefined) ?? globalThis;
}

export function decoder(encoding = "utf-8", options?: TextDecoderOptions): TextDecoder {
  return new (codecs().TextDecoder)(encoding, options);
}

export function encode(text: string): Uint8Array {
  return new (codecs().TextEncoder)().encode(text);
}
