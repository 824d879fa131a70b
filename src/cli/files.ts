// Reads and writes the files that the command is given.
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { getSystemErrorMap } from "node:util";
import { WayfareError } from "../index.js";
import { chunksOf, type Contents } from "./terminal.js";

/** Runs a call to the file system, and turns its failure into "cannot read PATH: reason". */
function attempt<T>(verb: "read" | "write", path: string, call: () => T): T {
  try {
    return call();
  } catch (cause) {
    const { errno = 0, message } = cause as NodeJS.ErrnoException;
    const reason = getSystemErrorMap().get(errno)?.[1] ?? message;
    throw new WayfareError("invalid-input", `cannot ${verb} ${path}: ${reason}`, { cause });
  }
}

export function readFile(path: string): Uint8Array {
  return attempt("read", path, () => fs.readFileSync(path));
}

export function isFile(path: string): boolean {
  return fs.existsSync(path) && fs.statSync(path).isFile();
}

/** Runs `work`, and puts `where` before the message of any `WayfareError` that it throws. */
export function blame<T>(where: string, work: () => T, messageOf = (error: WayfareError) => error.message): T {
  try {
    return work();
  } catch (cause) {
    throw cause instanceof WayfareError
      ? new WayfareError(cause.code, `${where}: ${messageOf(cause)}`, { cause })
      : cause;
  }
}

/** The file that a path leads to, through links. */
export function realPath(path: string): string {
  return isFile(path) ? fs.realpathSync(path) : resolve(path);
}

/** Refuses a path that cannot be written, before any long work. */
export function checkWritable(path: string): void {
  attempt("write", path, () => {
    const existing = fs.statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new Error("it is a directory");
    if (existing) fs.accessSync(path, fs.constants.W_OK);
    if (!existing || existing.isFile()) fs.accessSync(dirname(realPath(path)), fs.constants.W_OK);
  });
}

interface Output {
  path: string;
  contents: Contents;
}

function write(path: string, contents: Contents, flag: string, mode?: number): void {
  const file = fs.openSync(path, flag, mode);
  try {
    if (mode !== undefined) fs.fchmodSync(file, mode);
    for (const chunk of chunksOf(contents)) fs.writeFileSync(file, chunk);
    if (fs.fstatSync(file).isFile()) fs.fsyncSync(file);
  } finally {
    fs.closeSync(file);
  }
}

/**
 * Writes every file in full beside its place, and only then moves them in, so that a failure replaces none. Signals
 * are held from the first draft on. A draft's name is not hidden, since nothing can clear up after SIGKILL.
 */
export function writeFiles(files: Output[], holdSignals?: () => void): void {
  const statOf = (path: string): fs.Stats | undefined =>
    attempt("write", path, () => fs.statSync(path, { throwIfNoEntry: false }));
  // A pipe or a device must be written to, not replaced, and may block.
  const streams = files.filter(({ path }) => statOf(path)?.isFile() === false);
  for (const { path, contents } of streams) attempt("write", path, () => write(path, contents, "w"));
  if (streams.length === files.length) return;

  holdSignals?.();
  const drafts = files
    .filter((file) => !streams.includes(file))
    .map((file) => ({ ...file, draft: join(dirname(realPath(file.path)), `wayfare-${randomUUID()}.partial`) }));
  try {
    for (const { path, contents, draft } of drafts) {
      const mode = statOf(path)?.mode;
      attempt("write", path, () => write(draft, contents, "wx", mode));
    }
    for (const { path, draft } of drafts) attempt("write", path, () => fs.renameSync(draft, realPath(path)));
  } finally {
    for (const { draft } of drafts) fs.rmSync(draft, { force: true });
  }
}
