import type { Row } from "./rows.js";

export interface Settings {
  /** The folder of public maps, with `grids/` and `roads/`. Without it, maps are generated. */
  data?: string;
  /** Small maps and few queries: checks answers, but its times mean little. */
  quick: boolean;
  /** How often a side that is no peer answers all queries. */
  rounds: number;
}

/** The default export of each file in `suites/`, which is found and named by its file name. */
export type Suite = (settings: Settings) => Row[] | Promise<Row[]>;
