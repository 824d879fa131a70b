// Rollup plugins that fit the sources to hosts which lack something.
import { normalize } from "node:path";
import { KINDS } from "./kernel-modules.js";

const isIn = (id, path) => id.includes(normalize(path));

function replaceOnce(code, pattern, replacement, name = "@assemblyscript/loader") {
  if (!pattern.test(code)) throw new Error(`${name} has changed: it no longer holds ${pattern}`);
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
    const lean = replaceOnce(lazy, / {2}const __new = exports[^]*?(?= {2}\/\/ Pull basic exports)/, "");
    return replaceOnce(lean, /\/\*\* polyfill for Object\.hasOwn \*\/\nObject\.hasOwn = [^]*?\n\};/, "");
  },
};

/** pbf builds a TextDecoder when it is imported too. */
export const lazyPbf = {
  name: "lazy-pbf",
  transform(code, id) {
    if (!isIn(id, "/pbf/index.js")) return null;
    const lazy = `// Changed for wayfare: the decoder is built on use.
let builtDecoder;
const utf8TextDecoder = { decode: (bytes) => (builtDecoder ??= $1).decode(bytes) };`;
    return replaceOnce(code, /const utf8TextDecoder = (new TextDecoder\(\));/, lazy, "pbf");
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

/** Packages that make scratch arrays when they are imported, and the heads of the functions that lead to all uses. */
const SCRATCH_USERS = {
  "/robust-predicates/esm/orient2d.js": /^function orient2dadapt\(.*\{$/m,
  "/robust-predicates/esm/incircle.js": /^function incircleadapt\(.*\{$/m,
  "/delaunator/index.js": /^ {4}_legalize\(.*\{$/m,
  "/earcut/src/earcut.js": /^export default function earcut\(.*\{$/m,
};

/** Makes those arrays on first use. */
export const lazyScratch = {
  name: "lazy-scratch",
  transform(code, id) {
    const user = Object.entries(SCRATCH_USERS).find(([path]) => isIn(id, path))?.[1];
    if (!user) return null;
    const assignments = [];
    const declared = code.replace(/^(?:const|let) (\w+) = ((?:vec|new \w+Array)\(\d+\));/gm, (_, name, value) => {
      assignments.push(`${name} = ${value};`);
      return `let ${name};`;
    });
    return `${replaceOnce(declared, user, "$& if (!hasScratch) makeScratch();", id)}
// Changed for wayfare: the scratch arrays are made on first use.
let hasScratch = false;
function makeScratch() { ${assignments.join(" ")} hasScratch = true; }`;
  },
};
