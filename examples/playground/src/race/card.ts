// What is raced, and what the worker tells the page.
export const SIDE = 256;
export const TOWN_SIDE = 160;

export const COURSES = {
  Rooms: `${SIDE} × ${SIDE} grid`,
  Maze: `${SIDE} × ${SIDE} grid`,
  "Scattered walls": `${SIDE} × ${SIDE} grid`,
  Roads: `${TOWN_SIDE} × ${TOWN_SIDE} junctions`,
};

export const HEATS = [
  { name: "Dijkstra", ours: "dijkstra", theirs: "dijkstra" },
  { name: "A*", ours: "astar", theirs: "astar" },
  { name: "Auto", ours: "auto", theirs: "astar" },
] as const;

export type CourseName = keyof typeof COURSES;

/** Milliseconds a query. */
export interface Times {
  ours: number;
  theirs: number;
}

/** One course's times, in the order of `HEATS`. */
export interface Result {
  course: CourseName;
  heats: Times[];
  queries: number;
}
