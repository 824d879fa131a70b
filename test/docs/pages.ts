// The manual's pages and their fenced examples.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { marked, type Token } from "marked";

export const root = fileURLToPath(new URL("../..", import.meta.url));

export const pages = ["README.md", ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`)]
  .filter((name) => name.endsWith(".md"))
  .map((name) => ({ name, text: readFileSync(join(root, name), "utf8") }));

export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  marked.walkTokens(marked.lexer(text), (token) => void tokens.push(token));
  return tokens;
}

/** `excuse` is the reason in a comment `<!-- not run: reason -->` just above the block. It is reported as skipped. */
export const blocks = pages.flatMap(({ name, text }) => {
  const tokens = tokensOf(text).filter(({ type }) => type !== "space");
  let count = 0;
  return tokens.flatMap((token, i) => {
    if (token.type !== "code") return [];
    const excuse = tokens[i - 1]?.raw.match(/^<!-- not run: (.+) -->/)?.[1];
    return [{ name: `${name}, block ${++count}`, language: token.lang ?? "", code: token.text as string, excuse }];
  });
});
