import { base64 } from "./generated/bytes.js";

/** The kernel that ships inside the package. */
export function inlinedKernel(): BufferSource | WebAssembly.Module {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
