// Fails if the build has lost or narrowed anything that a release in test/release/records/ offered. Additions pass.
//   --record   after the check, record the build as the release of the version in package.json
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { Invocation } from "../src/cli/invocation.js";
import { createProgram } from "../src/cli/program.js";
import { commandNames, filesOf, type Manifest, manifestOffers, moduleOffers } from "./release/names.js";
import { type Library, optionOffers, probesOf } from "./release/options.js";
import { compareWithRecord, type Surface, writeRecord } from "./release/records.js";

const checkout = fileURLToPath(new URL("..", import.meta.url));
const [dist, records] = [join(checkout, "dist"), join(checkout, "test/release/records")];
const manifest: Manifest & { version: string } = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));

async function presentSurface(): Promise<Surface> {
  const command = commandNames(createProgram(new Invocation({ out() {}, err() {} })));
  const surface: Surface = { entries: {}, ...command, offers: { ...manifestOffers(manifest), ...command.offers } };
  const library = {} as Library;
  for (const [path, target] of Object.entries(manifest.exports)) {
    const entry = posix.join(manifest.name, path);
    const files = filesOf(target).map(([, file]) => file);
    const declarations = files.find((file) => file.endsWith(".d.ts"));
    if (declarations === undefined) continue;
    surface.entries[entry] = posix.relative("dist", declarations);
    if (!files.some((file) => file.endsWith(".js"))) continue;

    const module: object = await import(entry);
    Object.assign(library, module);
    Object.assign(surface.offers, moduleOffers(`import ${entry}`, module));
    Object.assign(surface.offers, moduleOffers(`require ${entry}`, createRequire(import.meta.url)(entry)));
  }
  Object.assign(surface.offers, await optionOffers(probesOf(library)));
  return surface;
}

const { values } = parseArgs({ options: { record: { type: "boolean" } } });
const surface = await presentSurface();
const versions = readdirSync(records);
if (versions.length === 0 && !values.record) throw new Error(`${records} holds no release`);
for (const version of versions) {
  const faults = compareWithRecord(join(records, version), surface, dist);
  if (faults.length === 0) {
    console.log(`Everything that ${version} offered is still there.`);
  } else {
    console.error([`These changes break users of ${version}:`, ...faults].join("\n  "));
    process.exitCode = 1;
  }
}
if (values.record && !process.exitCode) await writeRecord(join(records, manifest.version), surface, dist);
