import type { Row } from "../harness/rows.js";
import type { Settings } from "../harness/suite.js";
import { maze } from "../scenes/maze.js";
import { budgetRows, timeScene } from "../scenes/play.js";

/** An update keeps to its time though each search, and each path, is far larger than a frame. */
export default function queueMaze(settings: Settings): Row[] {
  return budgetRows(timeScene(maze, settings));
}
