// Tries the installed package and its pool in Chromium, on a page that Vite serves with no configuration.
import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import type { Page } from "playwright-core";
import { build, createServer, type InlineConfig, preview } from "vite";
import { inChromium, pageAnswers, project } from "./user-project.js";

const LOCAL = { host: "127.0.0.1", port: 0 };
const STRICT_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const HANG_MS = 60_000;
const SITE: InlineConfig = {
  root: project,
  configFile: false,
  logLevel: "warn",
  build: { chunkSizeWarningLimit: Infinity },
};

async function tryPool(page: Page, options: string, kill = "none"): Promise<Record<string, unknown>> {
  const hang = setTimeout(HANG_MS, { hung: `${options}, ${kill}` }, { ref: false });
  return Promise.race([page.evaluate<Record<string, unknown>>(`tryPool("${options}", "${kill}")`), hang]);
}

async function checkSite(url: string): Promise<void> {
  await inChromium(async (page) => {
    await page.goto(url);
    assert.deepEqual(await tryPool(page, "inlined"), { right: 2000, workers: 2 });
    for (const kill of ["terminate", "unseen"]) {
      assert.deepEqual(await tryPool(page, "inlined", kill), { right: 2000, workers: 3 });
    }

    await page.route(url, async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, headers: { ...response.headers(), "content-security-policy": STRICT_POLICY } });
    });
    await page.reload();
    assert.deepEqual(await page.evaluate("ask()"), pageAnswers());
    const { code, message } = await tryPool(page, "inlined");
    assert.equal(code, "unsupported");
    assert.match(String(message), /worker-src.*createWorker/);
    for (const own of ["served", "bundled"]) assert.deepEqual(await tryPool(page, own), { right: 2000, workers: 2 });
  });
}

export async function underViteDev(): Promise<void> {
  const server = await createServer({ ...SITE, server: LOCAL });
  try {
    await server.listen();
    await checkSite(server.resolvedUrls!.local[0]);
  } finally {
    await server.close();
  }
}

export async function underViteBuild(): Promise<void> {
  await build(SITE);
  const server = await preview({ ...SITE, preview: LOCAL });
  try {
    await checkSite(server.resolvedUrls!.local[0]);
  } finally {
    await server.close();
  }
}
