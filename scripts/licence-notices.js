// A Rollup plugin that ships the licence of every package whose code is in the bundle.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const PACKAGE_FOLDER = /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;
/** The kernel holds parts of its standard library. The loader comes from the same project, with no licence file. */
const COMPILER = "node_modules/assemblyscript";

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const heading = `${name} ${version} (${license})`;
  if (name === "@assemblyscript/loader") {
    return `${heading}\n\nChanged so that importing it does no work, and to leave out its helpers for managed objects. The licence and notice of assemblyscript apply.\n`;
  }
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file to ship`);
  return [heading, ...files.map((file) => readFileSync(join(folder, file), "utf8"))].join("\n\n");
}

export const licenceNotices = {
  name: "licence-notices",
  generateBundle(_options, bundle) {
    const modules = Object.values(bundle).flatMap((file) => file.moduleIds ?? []);
    const folders = new Set(modules.flatMap((id) => PACKAGE_FOLDER.exec(id)?.[0] ?? []));
    const notices = [...folders, COMPILER].map(noticeOf).sort();
    const source = ["wayfare holds code from these packages.\n", ...notices].join(`\n${"=".repeat(80)}\n`);
    this.emitFile({ type: "asset", fileName: "THIRD-PARTY-NOTICES.txt", source });
  },
};
