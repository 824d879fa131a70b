/** What an edit may have done to the paths over a map. */
export const enum Effect {
  None = 0,
  Closes = 1,
  Opens = 2,
  Raises = 4,
  Lowers = 8,
  Any = 15,
}

/** An edge, or cells: `height` rows of `width` ids from `first` on. */
export interface Block {
  first: number;
  width: number;
  height: number;
}

/** An edit that has just been made. */
export interface Edit {
  /** The public method that repeats it on a copy of the map, or "reload" if the whole map must be copied anew. */
  call: string;
  /** A copy of that method's arguments. */
  args: unknown[];
  effect: Effect;
  /** What it changed. Missing if it may affect the whole map. */
  block?: Block;
  /** What else it changed, with effects of their own. */
  also?: { effect: Effect; block: Block }[];
  /** If the preparation must be worked out anew: about how many expansions take as long. */
  upkeep?: number;
}

export interface Watcher {
  /** The map is still as it was. The edit may yet be refused. */
  beforeEdit?(): void;
  notice?(edit: Edit): void;
  noticeDisposal?(): void;
}

/** What an edit touched, in terms of the elements that a path crosses: cells on a grid, edges on a graph. */
export interface Elements {
  readonly count: number;
  /** Whether they are edges, not nodes. */
  readonly areEdges: boolean;
  /** Whether rules say how a path may go from one edge to the next. */
  readonly haveTurns?: boolean;
  /** Elements that lie close together may share a bucket. */
  readonly bucketCount: number;
  bucketOf(element: number): number;
  /** Where steps pass more than their nodes: the buckets that they cross. */
  bucketsOf?(steps: { count: number; waypoints: Float64Array | undefined }): Int32Array;
  /** Visits the buckets that a path must cross to be affected by an edit of `block`, for units up to `unitSize`. */
  visitBuckets(block: Block, unitSize: number, visit: (bucket: number) => void): void;
  /** In the same way, visits both nodes of each step that may be affected, until `visit` returns true. */
  visitNodes(block: Block, unitSize: number, visit: (node: number) => boolean): void;
}

export const blockOf = (id: number): Block => ({ first: id, width: 1, height: 1 });

/** The effect of one cost turning into another. */
export function effectOf(before: number, after: number): Effect {
  if (before === after) return Effect.None;
  if (after > before) return after === Infinity ? Effect.Closes : Effect.Raises;
  return before === Infinity ? Effect.Opens : Effect.Lowers;
}
