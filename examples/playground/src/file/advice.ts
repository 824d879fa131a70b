// A reader names the option that would help. A visitor cannot pass options, so the page says how to change the file.

/** A reader's error or warning. */
interface Advised {
  code: string;
  message: string;
  problem: string;
  option?: string;
}

const NAME_AXES = "head one column of the nodes x and one y, or longitude and latitude";
const NAME_ENDS = "head one column from and one to; a table of nodes is opened together with its edges";

const ADVICE: Partial<Record<string, string>> = {
  from: NAME_ENDS,
  to: NAME_ENDS,
  cost: "rename the column that holds the costs to cost",
  length: "keep one column headed length, with a number of 0 or more in each row",
  speed: "keep one column headed speed, with a number above 0 in each row",
  header: "start with a header such as from,to,cost, and list one edge in each row below it",
  directed: "if they are two-way, save them as CSV with a column oneway that says no",
  decimal: "write numbers with a decimal point, and with no mark for thousands",
  onSkip: "mend that row, or take it out",
  "nodes.key": "head one column of the nodes id",
  "nodes.x": NAME_AXES,
  "nodes.y": NAME_AXES,
  "nodes.header": "start the table of nodes with a header such as id,x,y",
  geographic: "if they are degrees, rename the columns to longitude and latitude",
  encoding: "save the file as UTF-8",
  legend: "to open it as a grid, write . for an open cell and # for a wall",
  travel: "to keep the direction, give each line a highway tag as in OpenStreetMap, such as residential",
  allow: "if that is wrong, give it a value that OpenStreetMap's wiki lists",
  edge: "if that is wrong, change its tags",
  tilesets: "open the tileset together with the map",
  layers: "in Tiled, set the property cost on tiles or on a layer of tiles",
  moves: "this page makes no edits, so its routes are not affected",
};
/** `cost` is a column of a table, but a function of a Tiled map's tiles. */
const ADVICE_ON_GRIDS: typeof ADVICE = {
  cost: "set the property collides in Tiled, on the walls or on their layer",
};

const ADVICE_ON_CLIPPING = "if a route near the edge of the map looks wrong, download a larger area with all its nodes";

/** The problem, with the page's advice in place of the advice for a program. */
export function advised({ code, message, problem, option }: Advised, isGrid = false): string {
  if (code === "clipped") return `${problem}; ${ADVICE_ON_CLIPPING}`;
  if (option === undefined) return message;
  const advice = (isGrid ? ADVICE_ON_GRIDS[option] : undefined) ?? ADVICE[option];
  return advice === undefined ? problem : `${problem}; ${advice}`;
}
