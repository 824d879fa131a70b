import type { Command } from "commander";
import { readMovingAiMap, readMovingAiScenarios, type MovingAiScenario } from "../formats/index.js";
import { WayfareError, type Grid } from "../index.js";
import { blame, readFile } from "./files.js";
import { addQueryOptions, type QueryOptions } from "./options.js";
import { formatNumber, formatPoint, type Answer } from "./terminal.js";

/** Published lengths are rounded, some to two decimals. */
const TOLERANCE = 0.01;
const MOST_LISTED = 20;

export function addScen(program: Command, reply: (answer: Answer) => void): void {
  const command = program
    .command("scen")
    .summary("check the lengths in a Moving AI scenario file")
    .description("Check the lengths in a scenario file. Exits with 0 if all match, 1 if not and 2 for bad input.")
    .argument("<map>", "a Moving AI .map file, plain or gzipped")
    .argument("<scen>", "its .scen file")
    .action((map: string, scen: string, options: QueryOptions) => reply(checkScenarios(map, scen, options)));
  addQueryOptions(command);
}

function checkScenarios(mapFile: string, scenFile: string, { algorithm }: QueryOptions): Answer {
  const [mapBytes, scenBytes] = [readFile(mapFile), readFile(scenFile)];
  const grid = blame(mapFile, () => readMovingAiMap(mapBytes));
  try {
    const scenarios = blame(scenFile, () => readMovingAiScenarios(scenBytes));
    if (scenarios.length === 0) throw new WayfareError("invalid-input", `${scenFile} holds no scenario`);

    const faults = scenarios.flatMap((scenario, index) => {
      const name = `scenario ${index + 1}`;
      const fault = blame(`${scenFile}, ${name}`, () => faultOf(grid, scenario, { algorithm }));
      return fault === undefined ? [] : [`${name}, ${fault}`];
    });
    const lines = faults.slice(0, MOST_LISTED);
    if (faults.length > MOST_LISTED) lines.push(`and ${faults.length - MOST_LISTED} more`);
    lines.push(`${scenarios.length - faults.length} of ${scenarios.length} scenarios match within ${TOLERANCE}`);
    return { yes: faults.length === 0, lines };
  } finally {
    grid.dispose();
  }
}

/** Says how the path found differs from the file's, if it does. */
function faultOf(grid: Grid, { from, to, optimal }: MovingAiScenario, query: QueryOptions): string | undefined {
  const expected = optimal === 0 && (from.x !== to.x || from.y !== to.y) ? Infinity : optimal;
  const { cost } = grid.findPath(from, to, query);
  if (cost === expected || Math.abs(cost - expected) <= TOLERANCE) return undefined;
  return `${formatPoint(from)} to ${formatPoint(to)}: found ${describe(cost)}, but the file says ${describe(expected)}`;
}

function describe(length: number): string {
  return length === Infinity ? "no path" : formatNumber(length);
}
