import { advantage, type Row } from "../harness/rows.js";
import type { Settings } from "../harness/suite.js";
import { city } from "../scenes/city.js";
import { budgetRows, timePerAnswer, timeScene } from "../scenes/play.js";

/** In the large city, more requests than an update can answer. */
const BACKLOG = 0.02;

/** An update keeps to its time in a city whose traffic changes, and new roads cost little of its throughput. */
export default function queueCity(settings: Settings): Row[] {
  const [growing, fixed] = [true, false].map((grows) =>
    timeScene((small) => city({ small, grows, backlog: BACKLOG }), settings),
  );
  const [ours, theirs] = [growing, fixed].map(timePerAnswer);
  return [
    ...budgetRows(growing),
    {
      ...advantage("routes a second, with a new road every 3 s", ours, theirs, { target: 0.7, aim: 0.9 }),
      details: budgetRows(fixed),
    },
  ];
}
