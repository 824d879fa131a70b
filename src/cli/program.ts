import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { WayfareError } from "../index.js";
import { addInfo } from "./info.js";
import { Invocation } from "./invocation.js";
import { addMatrix } from "./matrix.js";
import { addPrepare } from "./prepare.js";
import { addReach } from "./reach.js";
import { addRoute } from "./route.js";
import { addScen } from "./scen.js";
import { Exit, printable, type Terminal } from "./terminal.js";

function complain(terminal: Terminal, message: string): void {
  terminal.status?.("");
  terminal.err(`wayfare: ${printable(message.trim().replace(/\s*\n\s*/g, " "))}\n`);
}

/** The `wayfare` command, with all its subcommands and flags. */
export function createProgram(invocation: Invocation): Command {
  const { terminal } = invocation;
  const program = new Command("wayfare")
    .description("Exact shortest paths on grids, graphs and navigation meshes.")
    .version(createRequire(import.meta.url)("wayfare/package.json").version)
    .exitOverride()
    .configureOutput({
      writeOut: terminal.out,
      writeErr: terminal.err,
      outputError: (message) => complain(terminal, message.replace(/^error: /, "")),
    });
  for (const add of [addRoute, addReach, addMatrix, addPrepare, addInfo, addScen]) add(program, invocation);
  return program;
}

/** Runs the `wayfare` command with these arguments and returns its exit code. */
export function run(args: readonly string[], terminal: Terminal): number {
  const invocation = new Invocation(terminal);
  const program = createProgram(invocation);

  try {
    program.parse(args, { from: "user" });
    return invocation.yes ? Exit.yes : Exit.no;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? Exit.yes : Exit.badInput;
    // Left uncaught, a fault of the program's own would exit with 1, which says "no path".
    complain(terminal, error instanceof WayfareError ? error.message : `unexpected ${String(error)}`);
    return Exit.badInput;
  }
}
