import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { WayfareError } from "../index.js";
import { addRoute } from "./route.js";
import { addScen } from "./scen.js";
import { Exit, type Answer, type Terminal } from "./terminal.js";

/** Runs the `wayfare` command with these arguments and returns its exit code. */
export function run(args: readonly string[], terminal: Terminal): number {
  let exitCode: number = Exit.yes;
  const reply = ({ yes, lines }: Answer): void => {
    terminal.out(`${lines.join("\n")}\n`);
    exitCode = yes ? Exit.yes : Exit.no;
  };
  const complain = (message: string): void => terminal.err(`wayfare: ${message.trim().replace(/\s*\n\s*/g, " ")}\n`);

  const program = new Command("wayfare")
    .description("Exact shortest paths on grids and graphs.")
    .version(createRequire(import.meta.url)("wayfare/package.json").version)
    .exitOverride()
    .configureOutput({
      writeOut: terminal.out,
      writeErr: terminal.err,
      outputError: (message) => complain(message.replace(/^error: /, "")),
    });
  addRoute(program, reply);
  addScen(program, reply);

  try {
    program.parse(args, { from: "user" });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? Exit.yes : Exit.badInput;
    // Left uncaught, a fault of the program's own would exit with 1, which says "no path".
    complain(error instanceof WayfareError ? error.message : `unexpected ${String(error)}`);
    return Exit.badInput;
  }
}
