import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import * as core from "wayfare";
import * as formats from "wayfare/formats";
import * as workers from "wayfare/workers";
import { expect, it } from "vitest";
import manifest from "../../package.json";
import { pages, root, tokensOf } from "./pages.js";

const textOf = (page: string): string => pages.find(({ name }) => name === page)!.text;

function anchorsOf(page: string): string[] {
  const headings = tokensOf(textOf(page)).flatMap((token) => (token.type === "heading" ? [token.text] : []));
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

it.each(pages)("$name links to files and headings that exist", ({ name, text }) => {
  const links = tokensOf(text).flatMap((token) => ("href" in token && !/^\w+:/.test(token.href) ? [token.href] : []));
  const broken = links.filter((link) => {
    const [file, anchor] = link.split("#");
    const target = file ? join(dirname(name), file) : name;
    return !existsSync(join(root, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

it("names only scripts that exist", () => {
  const named = pages.flatMap(({ text }) => [...text.matchAll(/npm run ([\w:-]+)/g)].map(([, script]) => script));
  expect(named.filter((script) => !(script in manifest.scripts))).toEqual([]);
});

it("lists every page in the README", () => {
  expect(pages.map(({ name }) => name).filter((name) => !textOf("README.md").includes(`(${name})`))).toEqual([
    "README.md",
  ]);
});

it("lists every exported value in the reference", () => {
  const names = Object.keys({ ...core, ...formats, ...workers });
  expect(names.filter((name) => !textOf("docs/reference.md").includes(`\`${name}\``))).toEqual([]);
});
