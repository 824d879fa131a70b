/**
 * A view of the bytes of a typed array, a DataView or an ArrayBuffer; `undefined` for anything else. It does without
 * `instanceof`, which fails for values from another realm, such as a frame or a test runner's sandbox.
 */
export function asBytes(value: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (Object.prototype.toString.call(value) === "[object ArrayBuffer]") return new Uint8Array(value as ArrayBuffer);
  return undefined;
}
