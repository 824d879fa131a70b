// Bundled into "wayfare/formats" by host-plugins.js.

/** What holds TextDecoder and TextEncoder. Jest's jsdom hides Node's, and an import of them would trip bundlers. */
export function textCodecs() {
  if (globalThis.TextDecoder && globalThis.TextEncoder) return globalThis;
  return globalThis.process?.getBuiltinModule?.("node:util") ?? globalThis;
}
