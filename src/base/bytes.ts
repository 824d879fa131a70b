/**
 * A view of the bytes of a typed array, a DataView or an ArrayBuffer; `undefined` for anything else. It does without
 * `instanceof`, which fails for values from another realm, such as a frame or a test runner's sandbox.
 */
export function asBytes(value: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (Object.prototype.toString.call(value) === "[object ArrayBuffer]") return new Uint8Array(value as ArrayBuffer);
  return undefined;
}

/** Whether the bits of all values, read as unsigned, are below a limit of at most 2^31. */
export function areBelow({ buffer, byteOffset, length }: Int32Array | Float32Array, limit: number): boolean {
  const words = new Int32Array(buffer, byteOffset, length);
  const most = (limit - 1) | 0;
  let signs = 0;
  for (let i = 0; i < length; i++) signs |= words[i] | (most - words[i]);
  return signs >= 0;
}
