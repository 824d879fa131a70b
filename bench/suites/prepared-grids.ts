import { Grid } from "wayfare";
import { raceOnGrids } from "../harness/grids.js";
import { PAIRS, preparedSide } from "../harness/prepared.js";
import type { Row } from "../harness/rows.js";
import { baseline, roundsOf, type Settings } from "../harness/suite.js";
import { wayfareSide } from "../sides/wayfare.js";

export default function preparedGrids(settings: Settings): Row[] {
  let twin: Grid | undefined;
  const compare = raceOnGrids(
    settings,
    { queriesPerMap: PAIRS, rounds: roundsOf(settings, { repeat: 3 }) },
    (grid, tiles) => {
      twin?.dispose();
      twin = new Grid(tiles);
      twin.prepare();
      return [preparedSide(twin), baseline(settings, () => wayfareSide(grid, "auto"))];
    },
  );
  twin?.dispose();
  return [
    compare("auto, prepared, 8 moves", ([ours, plain]) => [ours, { ...plain, name: "unprepared" }], { target: 2 }),
  ];
}
