// What every subcommand does around its own query: check the outputs, load the map, and hand over the answer.
import type { Command } from "commander";
import { type Graph, type Grid, WayfareError } from "../index.js";
import { NavMesh } from "../navmesh/index.js";
import { addMapOptions, type LoadedMap, loadMap, type MapFlags } from "./load.js";
import { checkOutputs, deliver, type OutputFlags } from "./output.js";
import { type Answer, printable, type Terminal } from "./terminal.js";

/** One run of the command. */
export class Invocation {
  readonly terminal: Terminal;
  /** False once a subcommand has answered no. */
  yes = true;

  constructor(terminal: Terminal) {
    this.terminal = terminal;
  }

  reply(answer: Answer, flags: OutputFlags): void {
    deliver(answer, flags, this.terminal);
    this.yes = answer.yes;
  }

  warnOf({ warnings, skipped }: LoadedMap<unknown>): void {
    for (const { message } of warnings) this.terminal.err(`wayfare: warning: ${printable(message)}\n`);
    if (skipped.length > 0) {
      this.terminal.err(`wayfare: rows left out: ${skipped.length}, the first at ${printable(skipped[0])}\n`);
    }
  }

  /** Gives a subcommand its map argument, the readers' options and its action. Without `askMesh`, it refuses a mesh. */
  onMap<Flags>(
    command: Command,
    ask: (map: Graph | Grid, flags: Flags, loaded: LoadedMap) => Answer,
    askMesh?: (loaded: LoadedMap<NavMesh>, flags: Flags) => Answer,
  ): void {
    addMapOptions(command);
    command.action((path: string, flags: Flags & MapFlags & OutputFlags & { fromFile?: string; toFile?: string }) => {
      const inputs = [path, flags.coordinates, flags.nodes, flags.fromFile, flags.toFile];
      checkOutputs(
        flags,
        inputs.filter((input) => input !== undefined),
      );
      this.terminal.status?.("reading the map");
      const loaded = loadMap(path, flags);
      try {
        this.terminal.status?.("working");
        const { map, warnings } = loaded;
        const answer =
          map instanceof NavMesh ? askMesh?.({ ...loaded, map }, flags) : ask(map, flags, { ...loaded, map });
        if (!answer) {
          const problem = `${path} is a navigation mesh, and ${command.name()} needs a grid or a graph`;
          throw new WayfareError("unsupported", problem, { advice: "route, scen and info take a mesh" });
        }
        this.reply({ ...answer, json: () => ({ ...answer.json(), ...(warnings.length > 0 && { warnings }) }) }, flags);
        this.warnOf(loaded);
      } finally {
        loaded.map.dispose();
      }
    });
  }
}
