/** The bits of `PathInformation.state`: where a request stands. */
export const PathFlags = {
  None: 0,
  /** Asked for and not yet answered. */
  Pending: 1,
  /** Answered with any status but `"found"`. */
  Failed: 2,
  /** The answer no longer holds, or the request was still pending when it was saved. */
  Obsolete: 4,
  /** A path was found. */
  Complete: 0x8000,
} as const;

/** The bits of `PathInformation.methods`: the algorithms that ran. */
export const PathMethod = {
  None: 0,
  Dijkstra: 1,
  AStar: 2,
  Bidirectional: 4,
  JumpPoint: 8,
  Landmarks: 16,
  Hierarchy: 32,
  Hpa: 64,
  AnyAngle: 128,
} as const;

/** The versions of a saved `PathInformation`, each named for the field that it added. */
export const Version = {
  initial: 1,
  totalPathfindCost: 2,
  usedPathfindMethods: 3,
  pathfindState: 4,
  current: 4,
} as const;
