import { gzipSync } from "node:zlib";
import { type Command, Option } from "commander";
import type { PreparationKind, Profile } from "../index.js";
import type { Invocation } from "./invocation.js";
import { addOutputOptions } from "./output.js";
import { addProfileOptions, addUnitSizeOption, profileOf } from "./query.js";
import { progressOf } from "./terminal.js";

interface PrepareFlags extends Profile, PreparationKind {
  output: string;
}

export function addPrepare(program: Command, invocation: Invocation): void {
  const algorithm = new Option("--algorithm <name>", "the search to prepare for; hpa is for grids (default: auto)");
  const command = program
    .command("prepare")
    .summary("save a map that loads and answers faster")
    .description("Prepare a map for one kind of agent, and save it in a form that the other commands read.")
    .requiredOption("-o, --output <file>", "where to save it; a name that ends in .gz is packed")
    .addOption(algorithm.choices(["auto", "hpa"]));
  addOutputOptions(command);
  addProfileOptions(command);
  addUnitSizeOption(command);

  invocation.onMap(command, (map, flags: PrepareFlags) => {
    map.prepare({
      algorithm: flags.algorithm,
      unitSize: flags.unitSize,
      profile: profileOf(flags),
      onProgress: progressOf(invocation.terminal, "preparing"),
    });
    const bytes = flags.output.endsWith(".gz") ? gzipSync(map.toBytes()) : map.toBytes();
    return {
      yes: true,
      lines: () => [`wrote ${flags.output}, ${bytes.length} bytes`],
      json: () => ({ output: flags.output, bytes: bytes.length }),
      files: { output: () => bytes },
    };
  });
}
