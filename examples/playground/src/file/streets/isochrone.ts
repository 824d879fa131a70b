// The areas that can be reached from a start in a few minutes.
import type { Graph, Point } from "wayfare";
import { toIsochrones } from "wayfare/formats";
import { byId, element } from "../../page.js";
import { COLOURS, type Stage } from "../../stage.js";
import { boxAround } from "../geometry.js";
import type { Projection } from "../projection.js";

export interface Band {
  minutes: number;
  colour: string;
  /** Shells and holes, in the stage's world. */
  rings: Point[][];
}

const BAND_COLOURS = [COLOURS.near, COLOURS.middle, COLOURS.far];
/** The minutes from band to band: the least that covers most of what the largest would. */
const [SMALL_STEPS, LARGEST_STEP] = [[1, 2], 5];
const MOST = 0.9;
/** In metres. The buffer grows with the reached area's diagonal, or wide bands would look as thin as streets. */
const [LEAST_BUFFER, BUFFER_OF_DEGREE] = [75, 1500];
/** A road that is only for access costs more than its time, so costs would not be minutes. */
const BY_TIME = { weights: { duration: 1 } };

/** The nearest comes first. */
export function bandsFrom(graph: Graph, start: Point, { toWorld }: Projection): Band[] {
  const lastCostOf = (step: number): number => 60 * step * BAND_COLOURS.length;
  const field = graph.fieldFrom(start, { profile: BY_TIME, maxCost: lastCostOf(LARGEST_STEP) });
  const { lines } = field;
  if (lines.length === 0) return [];
  const covers = (step: number): boolean =>
    lines.filter(({ toCost }) => toCost <= lastCostOf(step)).length >= MOST * lines.length;
  const step = SMALL_STEPS.find(covers) ?? LARGEST_STEP;
  const { min, max } = boxAround(lines.map(({ to }) => toWorld(to)));
  const buffer = Math.max(LEAST_BUFFER, BUFFER_OF_DEGREE * Math.hypot(max.x - min.x, max.y - min.y));
  const costs = BAND_COLOURS.map((_, i) => 60 * step * (i + 1));
  return toIsochrones(field, costs, { buffer }).features.map(({ geometry, properties }, i) => ({
    minutes: properties.cost / 60,
    colour: BAND_COLOURS[i],
    rings: geometry.coordinates.flat().map((ring) => ring.map(([x, y]) => toWorld({ x, y }))),
  }));
}

/** Each band holds the nearer ones, so those are painted over it. */
export function paintBands(stage: Stage, bands: Band[]): void {
  for (const { rings, colour } of [...bands].reverse()) stage.fill(rings, colour);
}

export function showLegend(bands: Band[]): void {
  const items = bands.map(({ minutes, colour }) => {
    const item = element("li", "", `${minutes} min`);
    item.style.setProperty("--key", colour);
    return item;
  });
  byId("file-legend").replaceChildren(...items);
  byId("file-legend").hidden = items.length === 0;
}
