import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

/**
 * A copy of a CommonJS package that no other side uses. A library's finders share helpers such as its heap, which V8
 * would otherwise compile for all of them at once, more slowly than in a program that uses one.
 */
export function loadAlone<Exports>(name: string): Exports {
  const loaded = new Set(Object.keys(require.cache));
  const exports: Exports = require(name);
  for (const path of Object.keys(require.cache)) if (!loaded.has(path)) delete require.cache[path];
  return exports;
}
