// Runs an example as a module, in which "wayfare" is the sources.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { root } from "./pages.js";

/** Turns each `expression; // => value` into an assertion, and adds one that all of those were reached. */
function withChecks(code: string): string {
  const file = ts.createSourceFile("example.ts", code, ts.ScriptTarget.Latest, true);
  let [checked, done, count] = ["", 0, 0];
  const visit = (node: ts.Node): void => {
    const claim = ts.isExpressionStatement(node) && code.slice(node.end).match(/^\s*\/\/ => (.+)/);
    if (!claim) return void ts.forEachChild(node, visit);
    const actual = node.expression.getText();
    checked += code.slice(done, node.getStart());
    checked += `{ $expect((${actual}), ${JSON.stringify(actual)}).toEqual(${claim[1]}\n); $reached.add(${count++}); }`;
    done = node.end + claim[0].length;
  };
  visit(file);
  if (count !== (code.match(/\/\/\s*=>/g) ?? []).length) throw new Error("A `// =>` follows no expression statement");
  return `import { expect as $expect } from "vitest"; const $reached = new Set(); ${checked}${code.slice(done)}
$expect($reached.size, "claims reached").toBe(${count});`;
}

export async function runExample(code: string): Promise<void> {
  mkdirSync(join(root, "build"), { recursive: true });
  const folder = mkdtempSync(join(root, "build", "example-"));
  try {
    const file = join(folder, "example.ts");
    writeFileSync(file, withChecks(code));
    await import(file);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
