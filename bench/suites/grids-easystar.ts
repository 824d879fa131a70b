import { raceOnGrids } from "../harness/grids.js";
import type { Row } from "../harness/rows.js";
import { baseline, roundsOf, type Settings } from "../harness/suite.js";
import { easyStarSide } from "../sides/easystar.js";
import { wayfarePointsSide } from "../sides/wayfare.js";

export default function gridsEasyStar(settings: Settings): Row[] {
  const rounds = roundsOf(settings, { atMost: 2, repeat: 5 });
  const compare = raceOnGrids(settings, { rounds }, (grid, tiles) => [
    wayfarePointsSide(grid, "auto"),
    baseline(settings, () => easyStarSide(tiles)),
  ]);
  return [compare("auto with points", ([ours, theirs]) => [ours, theirs])];
}
