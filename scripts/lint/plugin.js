// ESLint rules on the direction of imports. Type imports and re-exports count like any other import.
import { relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { importsIn, targetsOf } from "./imports.js";
import { PERMISSIONS } from "./layers.js";

/** @typedef {import("eslint").Rule.RuleContext} Context */

const GENERATED = /^src\/[^/]+\/generated\//;
const OWN_PACKAGE = /^wayfare(\/|$)/;

/**
 * A file's path from the project's root, which `settings.root` can name.
 * @type {(context: Context, file: string) => string}
 */
function pathOf({ settings }, file) {
  return relative(settings.root ?? fileURLToPath(new URL("../..", import.meta.url)), file).replaceAll(sep, "/");
}

/**
 * Reports each import of the linted file for which `faultOf` returns a message.
 * @type {(context: Context, faultOf: (found: import("./imports.js").Import) => string | undefined) => void}
 */
function checkImports(context, faultOf) {
  const { sourceCode } = context;
  for (const found of importsIn(sourceCode.text, context.physicalFilename)) {
    const message = faultOf(found);
    const loc = { start: sourceCode.getLocFromIndex(found.start), end: sourceCode.getLocFromIndex(found.end) };
    if (message) context.report({ message, loc });
  }
}

/** @type {(context: Context) => void} */
function checkLayers(context) {
  const [tree, part] = pathOf(context, context.physicalFilename).split("/");
  if (!Object.hasOwn(PERMISSIONS[tree], part)) {
    const message = `${tree}/${part} has no layer. Give it one in scripts/lint/layers.js.`;
    return context.report({ message, loc: { line: 1, column: 0 } });
  }
  const allowed = [part, ...PERMISSIONS[tree][part]];
  checkImports(context, ({ specifier, target }) => {
    if (OWN_PACKAGE.test(specifier)) return `Import the source file, not "${specifier}".`;
    if (target === undefined) return undefined;
    const path = pathOf(context, target);
    if (allowed.some((name) => `${path}/`.startsWith(`${tree}/${name}/`))) return undefined;
    return `${tree}/${part} may not import ${path}. It may import ${allowed.join(", ")}.`;
  });
}

/**
 * The shortest chain of imports from one file to another, by breadth-first search.
 * @type {(context: Context, from: string, to: string) => string[] | undefined}
 */
function chainBetween(context, from, to) {
  const chainTo = new Map([[from, [from]]]);
  for (const [file, chain] of chainTo) {
    if (file === to) return chain;
    if (GENERATED.test(pathOf(context, file))) continue;
    for (const next of targetsOf(file)) if (!chainTo.has(next)) chainTo.set(next, [...chain, next]);
  }
  return undefined;
}

/** @type {(context: Context) => void} */
function checkCircles(context) {
  const file = context.physicalFilename;
  checkImports(context, ({ target }) => {
    const chain = target && chainBetween(context, target, file);
    return chain && `These imports form a circle: ${[file, ...chain].map((at) => pathOf(context, at)).join(" → ")}`;
  });
}

/** @type {(check: (context: Context) => void) => import("eslint").Rule.RuleModule} */
function ruleOf(check) {
  return { meta: { type: "problem", schema: [] }, create: (context) => ({ Program: () => check(context) }) };
}

/** @type {import("eslint").ESLint.Plugin} */
export const imports = { rules: { layers: ruleOf(checkLayers), "no-circle": ruleOf(checkCircles) } };
