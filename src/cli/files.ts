// Reads and writes the files that the command is given.
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { getSystemErrorMap } from "node:util";
import { WayfareError } from "../index.js";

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

/** Writes every file in full beside its place, and only then moves them in, so that a failure replaces none. */
export function writeFiles(files: { path: string; contents: string | Uint8Array }[]): void {
  const drafts: { path: string; draft: string }[] = [];
  try {
    for (const { path, contents } of files) {
      attempt("write", path, () => {
        const existing = fs.statSync(path, { throwIfNoEntry: false });
        // A pipe or a device must be written to, not replaced.
        if (existing && !existing.isFile()) return fs.writeFileSync(path, contents);
        const draft = join(dirname(realPath(path)), `.wayfare-${randomUUID()}`);
        drafts.push({ path, draft });
        fs.writeFileSync(draft, contents, { flag: "wx", flush: true, mode: existing?.mode });
        if (existing) fs.chmodSync(draft, existing.mode);
      });
    }
    for (const { path, draft } of drafts) attempt("write", path, () => fs.renameSync(draft, realPath(path)));
  } finally {
    for (const { draft } of drafts) fs.rmSync(draft, { force: true });
  }
}
