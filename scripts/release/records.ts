// The record of a release is a folder: its declaration files without comments, and surface.json.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { format, resolveConfig } from "prettier";
import ts from "typescript";
import { compareDeclarations, type Entries, ownFilesOf, programOf } from "./declarations.js";
import { compareNames, type Names } from "./names.js";

/** All that a build offers to its users. */
export interface Surface extends Names {
  /** The paths are relative to dist/, or to a record's folder. */
  entries: Entries;
}

function entriesIn(folder: string, { entries }: Surface): Entries {
  return Object.fromEntries(Object.entries(entries).map(([entry, file]) => [entry, join(folder, file)]));
}

async function write(path: string, text: string): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, await format(text, { ...(await resolveConfig(path)), filepath: path }));
}

export async function writeRecord(record: string, surface: Surface, dist: string): Promise<void> {
  if (existsSync(record)) throw new Error(`${record} exists, and a release never changes. Raise the version first.`);
  const printer = ts.createPrinter({ removeComments: true });
  for (const file of ownFilesOf(programOf(Object.values(entriesIn(dist, surface))))) {
    await write(join(record, relative(dist, file.fileName)), printer.printFile(file));
  }
  await write(join(record, "surface.json"), JSON.stringify(surface, null, 2));
}

/** Lists what a release had, and the build in `dist` has lost or narrowed. */
export function compareWithRecord(record: string, surface: Surface, dist: string): string[] {
  const released: Surface = JSON.parse(readFileSync(join(record, "surface.json"), "utf8"));
  return [
    ...compareDeclarations(entriesIn(record, released), entriesIn(dist, surface)),
    ...compareNames(released, surface),
  ];
}
