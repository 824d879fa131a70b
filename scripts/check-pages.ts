// Tries bundles of the installed package in Chromium, under a content security policy.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { bundle, inChromium, pageAnswers, project, tools } from "./user-project.js";

const NO_WASM = "default-src 'none'; script-src 'self'";
const ONLY_WASM = `${NO_WASM} 'wasm-unsafe-eval'`;

/** Serves a page that runs `script` under `policy`, and returns the value of `expression` there. */
async function onPage(script: string, policy: string, expression: string): Promise<unknown> {
  const server = createServer(({ url }, response) => {
    const [type, body] = url === "/main.js" ? ["javascript", script] : ["html", '<script src="/main.js"></script>'];
    response.writeHead(200, { "content-type": `text/${type}; charset=utf-8`, "content-security-policy": policy });
    response.end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");

  let value: unknown;
  try {
    await inChromium(async (page) => {
      await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
      value = await page.evaluate(expression);
    });
  } finally {
    server.close();
  }
  return value;
}

/** A classic script for browsers admits no `node:` import, no top-level await and no `import.meta`. */
function classicScript(fixture: string): string {
  return bundle(readFileSync(join(project, fixture), "utf8"), {
    format: "iife",
    logOverride: { "ignored-bare-import": "silent" },
  });
}

// The page's own script asks, since what Playwright evaluates is exempt from parts of the policy.
const checkBundle = async (script: string): Promise<void> =>
  assert.deepEqual(await onPage(`${script};window.answers = ask();`, ONLY_WASM, "answers"), pageAnswers());

export async function underEsbuild(): Promise<void> {
  await checkBundle(classicScript("in-browser.js"));
}

export async function underWebpack(): Promise<void> {
  const webpack = promisify(createRequire(join(tools, "package.json"))("webpack"));
  const output = { path: join(project, "webpack") };
  const stats = await webpack({
    mode: "production",
    context: project,
    entry: "./in-browser.js",
    output,
    performance: false,
  });
  assert(!stats.hasErrors() && !stats.hasWarnings(), stats.toString("errors-warnings"));
  await checkBundle(readFileSync(join(output.path, "main.js"), "utf8"));
}

export async function whereWasmIsForbidden(): Promise<void> {
  const failures = (await onPage(classicScript("without-wasm.js"), NO_WASM, "failures")) as string[];
  assert.equal(failures.length, 2);
  for (const failure of failures) assert.match(failure, /^true unsupported: .*add 'wasm-unsafe-eval' to script-src/);
}
