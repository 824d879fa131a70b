// Rollup plugins that fit the sources to hosts which lack something.
import { normalize } from "node:path";
import { KINDS } from "./kernel-modules.js";

const isIn = (id, path) => id.includes(normalize(path));

function replaceOnce(code, pattern, replacement) {
  if (!pattern.test(code)) throw new Error(`@assemblyscript/loader has changed: it no longer holds ${pattern}`);
  return code.replace(pattern, replacement);
}

/**
 * Takes out what the loader does on import: it builds a TextDecoder, which jsdom lacks, and assigns to a built-in. Its
 * helpers for managed objects go too, since the kernel has none.
 */
export const lazyLoader = {
  name: "lazy-loader",
  transform(code, id) {
    if (!isIn(id, "/@assemblyscript/loader/")) return null;
    const lazy = replaceOnce(
      code,
      /const utf16 = (new TextDecoder\(.*?\));/,
      "// Changed for wayfare: the decoder is built on use, and Object.hasOwn is left alone.\n" +
        "const utf16 = { decode: (units) => $1.decode(units) };",
    );
    const lean = replaceOnce(lazy, /  const __new = exports[^]*?(?=  \/\/ Pull basic exports)/, "");
    return replaceOnce(lean, /\/\*\* polyfill for Object\.hasOwn \*\/\nObject\.hasOwn = [^]*?\n\};/, "");
  },
};

/** Makes a module of crc-32's script, and runs it on first use, since it builds its tables when it loads. */
export const lazyCrc = {
  name: "lazy-crc",
  transform(code, id) {
    if (!isIn(id, "/crc-32/")) return null;
    // Without these lines, a bundler drops its functions for strings.
    const forBytes = code.replace(/^CRC32\.b?str = .*$/gm, "");
    return `function load(exports) {\n${forBytes}\nreturn exports;\n}
let loaded;
export default { buf: (bytes, seed) => (loaded ??= load({})).buf(bytes, seed) };`;
  },
};

/** Replaces the inlined bytes of every kind of map with an import of `path`, which the host hands over compiled. */
export function importedKernel(path) {
  const lines = [
    `import compiled from "${path}";`,
    ...KINDS.map((kind) => `export const ${kind}Code = () => compiled;`),
  ];
  return {
    name: "imported-kernel",
    resolveId: (id) => (id === path ? { id, external: "absolute" } : null),
    load: (id) => (isIn(id, "/src/kernel/generated/bytes.ts") ? lines.join("\n") : null),
  };
}
