#!/usr/bin/env node
import { run } from "./program.js";
import { Exit } from "./terminal.js";

const { stdout, stderr } = process;

stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader that has seen enough, such as `head`, closes the pipe. That is no fault.
  if (error.code === "EPIPE") return;
  stderr.write(`wayfare: cannot print: ${error.message}\n`);
  process.exitCode = Exit.badInput;
});

/** Keeps within the width, since a line that wraps cannot be rubbed out. */
function status(text: string): void {
  stderr.write(`\r${text.slice(0, (stderr.columns || 80) - 1)}\x1b[K`);
}

/** A listener runs only once the command has returned. It is gone by then, so the signal ends the process as usual. */
function holdSignals(): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => process.kill(process.pid, signal));
  // Listeners alone do not keep the process alive for the next turn of the event loop, in which they would run.
  setImmediate(() => setImmediate(() => undefined));
}

process.exitCode = run(process.argv.slice(2), {
  out: (data) => stdout.write(data),
  err: (text) => stderr.write(text),
  holdSignals,
  status: stderr.isTTY && process.env.TERM !== "dumb" ? status : undefined,
});
