// A reader names the option that would help, and the command says how to set it with a flag.
import type { Format } from "../records/identify/formats.js";

/** A reader's error or warning. */
interface Advised {
  code: string;
  message: string;
  problem: string;
  option?: string;
}

const FLAG_OF_OPTION: Partial<Record<string, string>> = {
  layers: "--layer",
  maxStep: "--max-step",
  onSkip: "--skip-incomplete",
  "nodes.header": "--no-nodes-header",
};

/** The flag that sets a reader's option to a value. */
export function flagOf(option: string, value?: unknown): string {
  if (value === false) return option === "directed" ? "--undirected" : `--no-${option}`;
  const column = /^(?:nodes\.)?(from|to|cost|length|speed|key|x|y)$/.exec(option)?.[1];
  return column ? `--${column}-column` : (FLAG_OF_OPTION[option] ?? `--${option}`);
}

/** Where the name of the flag is not enough. "" is for an option that no flag sets. */
const ADVICE: Partial<Record<string, string>> = {
  from: "give --from-column and --to-column, or --no-header if the first row is an edge",
  "nodes.x": "give --key-column, --x-column and --y-column, or --no-nodes-header",
  cost: "choose the column of costs with --cost-column",
  header: "say what the first row is with --header or --no-header",
  directed: "give --directed or --undirected",
  onSkip: "mend the row, or give --skip-incomplete to leave such rows out",
  decimal: 'set --decimal to "." or ","',
  encoding: "name the right one with --encoding",
  legend: "to read it as a grid, give --legend 0=1,1=inf",
  allow: "if that is wrong, change its tags in the file",
  edge: "",
  up: "say which axis is up with --up y or --up z",
  buffers: "put it beside the file, or export the mesh as GLB",
};
const ADVICE_ON: Partial<Record<Format, typeof ADVICE>> = {
  osm: { travel: "give --travel car, --travel bike or --travel foot" },
  tiled: {
    cost: "set the property collides in Tiled, or name the layer of walls with --wall-layer",
    layers: "choose layers with --layer, or the layer of walls with --wall-layer",
    tilesets: "put it beside the map, or give --wall-layer or --no-tilesets",
    moves: "",
  },
};
/** GeoJSON can be read without `travel`, and is refused with it if its tags are not known. */
const ADVICE_ON_UNKNOWN_TAGS = "leave out --travel to use every line, or give the lines a highway property";

/** The problem, with the command's advice in place of the advice for a program. */
export function advised({ code, message, problem, option }: Advised, format?: Format): string {
  if (option === undefined || message === problem) return message;
  if (option === "travel" && code === "parse") return `${problem}; ${ADVICE_ON_UNKNOWN_TAGS}`;
  const advice = (format && ADVICE_ON[format]?.[option]) ?? ADVICE[option] ?? `give ${flagOf(option)}`;
  return advice === "" ? problem : `${problem}; ${advice}`;
}
