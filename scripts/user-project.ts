// A project outside the checkout, in which the package is tried.
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium, type Page } from "playwright-core";

export const checkout = fileURLToPath(new URL("..", import.meta.url));
export const project = mkdtempSync(join(tmpdir(), "wayfare-user-"));

/** Runs a program and returns what it printed; throws unless it exits with 0. */
export function run(program: string, args: string[], cwd = project): string {
  return execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });
}

export function copyIn(fixture: string, name = fixture): string {
  copyFileSync(join(checkout, "test/package", fixture), join(project, name));
  return name;
}

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = process.env.CHROMIUM ?? names.flatMap((name) => folders.map((at) => join(at, name))).find(existsSync);
  if (found === undefined) throw new Error("Chromium is not on PATH; install it, or set CHROMIUM to its full path");
  return found;
}

export async function inChromium(use: (page: Page) => Promise<void>): Promise<void> {
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    await use(await browser.newPage());
  } finally {
    await browser.close();
  }
}
