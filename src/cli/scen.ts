import type { Command } from "commander";
import { readMovingAiScenarios, type MovingAiScenario } from "../formats/index.js";
import { Graph, Grid, type Point, type Query, WayfareError } from "../index.js";
import type { NavMesh } from "../navmesh/index.js";
import { blame, readFile } from "./files.js";
import type { Invocation } from "./invocation.js";
import { addMeshOptions, loadMap, type MapFlags } from "./load.js";
import { scenarioPoint } from "./mesh/points.js";
import { addOutputOptions, type OutputFlags } from "./output.js";
import { addAlgorithmOption, prepareIfHpa } from "./query.js";
import { type Answer, formatNumber, formatPoint, progressOf, type Terminal } from "./terminal.js";

/** A scenario, numbered from 1, whose length differs from the one found. Infinity stands for no path. */
interface Mismatch extends Pick<MovingAiScenario, "from" | "to"> {
  scenario: number;
  found: number;
  expected: number;
}

/** Published lengths are rounded, some to two decimals. */
const TOLERANCE = 0.01;
const MOST_LISTED = 20;

export function addScen(program: Command, invocation: Invocation): void {
  const command = program
    .command("scen")
    .summary("check the lengths in a Moving AI scenario file")
    .description("Check the lengths in a scenario file. Exits with 0 if all match, 1 if not and 2 for bad input.")
    .argument("<map>", "a Moving AI .map file, another grid or a navigation mesh, plain or gzipped")
    .argument("<scen>", "its .scen file");
  addAlgorithmOption(command);
  addOutputOptions(command);
  addMeshOptions(command);

  command.action((mapFile: string, scenFile: string, flags: Query & MapFlags & OutputFlags) => {
    const loaded = loadMap(mapFile, { up: flags.up, maxStep: flags.maxStep });
    const { map } = loaded;
    try {
      if (map instanceof Graph)
        throw new WayfareError("invalid-input", `${mapFile} is a graph; scen needs a grid or a navigation mesh`);
      invocation.reply(check(map, scenFile, { algorithm: flags.algorithm }, invocation.terminal), flags);
      invocation.warnOf(loaded);
    } finally {
      map.dispose();
    }
  });
}

function check(map: Grid | NavMesh, file: string, query: Query, terminal: Terminal): Answer {
  const bytes = readFile(file);
  const scenarios = blame(file, () => readMovingAiScenarios(bytes));
  const total = scenarios.length;
  if (total === 0) throw new WayfareError("invalid-input", `${file} holds no scenario`);

  if (map instanceof Grid) prepareIfHpa(map, query);
  const costBetween = (from: Point, to: Point): number =>
    map instanceof Grid
      ? map.findPath(from, to, query).cost
      : map.findCost(scenarioPoint(map, from), scenarioPoint(map, to), query);
  const progress = progressOf(terminal, "checking");
  const mismatches = scenarios.flatMap(({ from, to, optimal }, index): Mismatch[] => {
    progress(index / total);
    const scenario = index + 1;
    const expected = optimal < 0 || (optimal === 0 && (from.x !== to.x || from.y !== to.y)) ? Infinity : optimal;
    const found = blame(`${file}, scenario ${scenario}`, () => costBetween(from, to));
    return found === expected || Math.abs(found - expected) <= TOLERANCE
      ? []
      : [{ scenario, from, to, found, expected }];
  });

  const lines = (): string[] => [
    ...mismatches.slice(0, MOST_LISTED).map(describe),
    ...(mismatches.length > MOST_LISTED ? [`and ${mismatches.length - MOST_LISTED} more`] : []),
    `${total - mismatches.length} of ${total} scenarios match within ${TOLERANCE}`,
  ];
  return { yes: mismatches.length === 0, lines, json: () => ({ total, mismatches }) };
}

function describe({ scenario, from, to, found, expected }: Mismatch): string {
  const [ours, theirs] = [found, expected].map((length) => (length === Infinity ? "no path" : formatNumber(length)));
  return `scenario ${scenario}, ${formatPoint(from)} to ${formatPoint(to)}: found ${ours}, but the file says ${theirs}`;
}
