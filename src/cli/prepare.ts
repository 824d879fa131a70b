import { gzipSync } from "node:zlib";
import type { Command } from "commander";
import type { Profile } from "../index.js";
import type { Invocation } from "./invocation.js";
import { addOutputOptions } from "./output.js";
import { addProfileOptions, profileOf } from "./query.js";
import { progressOf } from "./terminal.js";

export function addPrepare(program: Command, invocation: Invocation): void {
  const command = program
    .command("prepare")
    .summary("save a map that loads and answers faster")
    .description("Prepare a map for one kind of agent, and save it in a form that the other commands read.")
    .requiredOption("-o, --output <file>", "where to save it; a name that ends in .gz is packed");
  addOutputOptions(command);
  addProfileOptions(command);

  invocation.onMap(command, (map, flags: Profile & { output: string }) => {
    map.prepare({ profile: profileOf(flags), onProgress: progressOf(invocation.terminal, "preparing") });
    const bytes = flags.output.endsWith(".gz") ? gzipSync(map.toBytes()) : map.toBytes();
    return {
      yes: true,
      lines: () => [`wrote ${flags.output}, ${bytes.length} bytes`],
      json: () => ({ output: flags.output, bytes: bytes.length }),
      files: { output: () => bytes },
    };
  });
}
