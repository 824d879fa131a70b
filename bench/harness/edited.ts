// Courses whose map changes before each query. Every side makes the same edits, inside its timed call.
import { Grid } from "wayfare";
import { DISC_COSTS, painted, ROAD_COST } from "../maps/painted.js";
import { oneOf, type Random } from "../maps/random.js";
import type { Tiles } from "../maps/tiles.js";
import type { GridCourse } from "./grids.js";
import type { Query, Side } from "./race.js";
import { drawConnected, leastCost, randomCells, weightedCourse } from "./variants.js";

export const EDITS_PER_QUERY = 2;
const OPEN_COSTS = [ROAD_COST, 1, ...DISC_COSTS];

type Edit = { cell: number; cost: number };

interface EditedQuery extends Query {
  edits: Edit[];
  /** The cost of each cell that differs from the course's tiles, once these and all earlier edits are made. */
  changed: ReadonlyMap<number, number>;
}

/** Its `tiles` are the map before the first edit. */
export interface EditedCourse extends GridCourse {
  /** Every cell that some query edits. */
  editedCells: number[];
}

export interface EditableSide<Answer = unknown> extends Side<Answer> {
  /** Infinity makes a wall. Only cells that were open at first are edited. */
  setCost(cell: number, cost: number): void;
  /** Whether it may put off some of an edit's work until a later query. */
  defersWork?: boolean;
}

/** With equal chances: an earlier edit is undone, or a random open cell becomes a wall, or it gets another cost. */
function drawEdit(course: GridCourse, changed: ReadonlyMap<number, number>, random: Random): Edit {
  const { costs } = course.tiles;
  if (changed.size > 0 && random() < 1 / 3) {
    const cell = oneOf(random, [...changed.keys()]);
    return { cell, cost: costs[cell] };
  }
  const cell = randomCells(course, changed.size + 1, random).find((cell) => !changed.has(cell))!;
  const others = OPEN_COSTS.filter((cost) => cost !== costs[cell]);
  return { cell, cost: random() < 1 / 2 ? Infinity : oneOf(random, others) };
}

function drawQueries(course: GridCourse, random: Random): EditedQuery[] {
  const { width, costs } = course.tiles;
  const grid = new Grid(course.tiles);
  const changed = new Map<number, number>();
  const queries = course.queries.map(({ from, to }) => {
    const edits = Array.from({ length: EDITS_PER_QUERY }, () => {
      const { cell, cost } = drawEdit(course, changed, random);
      if (cost === costs[cell]) changed.delete(cell);
      else changed.set(cell, cost);
      grid.setCost(cell % width, Math.floor(cell / width), cost);
      return { cell, cost };
    });
    return { from, to, optimal: leastCost(grid, from, to), edits, changed: new Map(changed) };
  });
  grid.dispose();
  return queries;
}

/** Walks each answer on the map as it was at that query. */
function courseOf(name: string, tiles: Tiles, queries: EditedQuery[]): EditedCourse {
  const editedCells = [...new Set(queries.flatMap(({ edits }) => edits.map(({ cell }) => cell)))];
  const costs = tiles.costs.slice();
  const course = weightedCourse(name, { ...tiles, costs }, queries);
  let current: EditedQuery | undefined;
  function stepCost(from: number, to: number, query: EditedQuery): number {
    if (query !== current) for (const cell of editedCells) costs[cell] = query.changed.get(cell) ?? tiles.costs[cell];
    current = query;
    return course.stepCost(from, to, query);
  }
  return { ...course, tiles, editedCells, stepCost };
}

/** The same trips on the painted map, under random edits that touch no trip's end and cut no trip. */
export function paintedUnderEdits(plain: GridCourse): EditedCourse {
  const tiles = painted(plain.tiles);
  return drawConnected((random) => courseOf(plain.name, tiles, drawQueries({ ...plain, tiles }, random)));
}

/** Makes each query's edits before it answers. Each round starts from the course's tiles. */
export function editing({ tiles, queries, editedCells }: EditedCourse, side: EditableSide): Side {
  return {
    ...side,
    name: `${side.name}, edited`,
    reset() {
      for (const cell of editedCells) side.setCost(cell, tiles.costs[cell]);
      // Work that these edits put off is done here, untimed.
      if (side.defersWork) for (const query of queries) side.run(query);
    },
    run(query: EditedQuery) {
      for (const { cell, cost } of query.edits) side.setCost(cell, cost);
      return side.run(query);
    },
  };
}
