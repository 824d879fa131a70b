import type { Row } from "../harness/rows.js";
import type { Settings } from "../harness/suite.js";
import { colony } from "../scenes/colony.js";
import { budgetRows, timeScene } from "../scenes/play.js";

/** An update keeps to its time while agents walk and walls come and go. */
export default function queueColony(settings: Settings): Row[] {
  return budgetRows(timeScene(colony, settings));
}
