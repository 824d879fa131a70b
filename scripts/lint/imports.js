// Finds what a TypeScript or AssemblyScript file imports, in every form that an import can take.
import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import ts from "typescript";

/** @typedef {{ specifier: string, target: string | undefined, start: number, end: number }} Import */

/** @type {(node: ts.Node) => ts.Node | undefined} */
function specifierOf(node) {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.moduleSpecifier;
  if (ts.isImportTypeNode(node)) return node.argument.literal;
  if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword) return node.arguments[0];
  return ts.isExternalModuleReference(node) ? node.expression : undefined;
}

/**
 * The file that a relative specifier names. TypeScript's end in ".js", and AssemblyScript's have no extension.
 * @type {(specifier: string, file: string) => string | undefined}
 */
function targetOf(specifier, file) {
  if (!specifier.startsWith(".")) return undefined;
  const stem = resolve(dirname(file), specifier.replace(/\.[jt]s$/, ""));
  return [`${stem}.ts`, resolve(stem, "index.ts")].find(existsSync) ?? `${stem}.ts`;
}

/** @type {(text: string, file: string) => Import[]} */
export function importsIn(text, file) {
  const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest);
  const imports = [];
  function visit(node) {
    const literal = specifierOf(node);
    if (literal && ts.isStringLiteralLike(literal)) {
      const specifier = literal.text;
      imports.push({ specifier, target: targetOf(specifier, file), start: literal.getStart(source), end: literal.end });
    }
    ts.forEachChild(node, visit);
  }
  visit(source);
  return imports;
}

/** @type {Map<string, { modified: number, targets: string[] }>} */
const cache = new Map();

/**
 * The files that a file on disk imports; none if it does not exist.
 * @type {(file: string) => string[]}
 */
export function targetsOf(file) {
  const modified = statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  if (modified === undefined) return [];
  if (cache.get(file)?.modified !== modified) {
    const targets = importsIn(readFileSync(file, "utf8"), file).flatMap(({ target }) => target ?? []);
    cache.set(file, { modified, targets });
  }
  return cache.get(file).targets;
}
