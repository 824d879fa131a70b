import type { TableColumn } from "../../base/table/header.js";
import type { FileInput, ReaderOptions } from "../../base/text/file.js";
import type { NodeTable } from "./nodes.js";
import type { SkippedRow } from "./table.js";

/** The options of `readEdgeTable`. */
export interface EdgeTableOptions extends ReaderOptions {
  from?: TableColumn;
  to?: TableColumn;
  cost?: TableColumn;
  length?: TableColumn;
  speed?: TableColumn;
  /** Whether a row names the columns. Worked out from the table unless set. */
  header?: boolean;
  /** A second table, with each node's key and coordinates. */
  nodes?: FileInput | NodeTable;
  /** False makes every row two-way. Unless set, a row is one-way if the table does not say otherwise. */
  directed?: boolean;
  /** Unless set, true if the nodes' columns are headed longitude and latitude. */
  geographic?: boolean;
  /** The decimal mark, for a table whose numbers, such as `1,234`, leave it open. */
  decimal?: "." | ",";
  /** If given, a row that lacks a key or names an unlisted node is reported here and left out, instead of refused. */
  onSkip?: (row: SkippedRow) => void;
}
