import { raceOnGrids } from "../harness/grids.js";
import type { Row } from "../harness/rows.js";
import type { Settings } from "../harness/suite.js";
import { easyStarSide } from "../sides/easystar.js";
import { wayfareSide } from "../sides/wayfare.js";

export default function gridsEasyStar(settings: Settings): Row[] {
  const compare = raceOnGrids(settings, 10, (grid, tiles) => [wayfareSide(grid, "auto"), easyStarSide(tiles)]);
  return [compare("auto", ([ours, theirs]) => [ours, theirs])];
}
