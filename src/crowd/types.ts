import type { QueuePool } from "../queue/types.js";
import type { Query } from "../search/types.js";

/** The options of `new Crowd`. */
export interface CrowdOptions {
  /** Grids of squares and navigation meshes: agents keep out of each other's way. */
  avoidance?: boolean;
  /** Searches run in this pool's workers. It must serve the same map. */
  pool?: QueuePool;
}

/** The options of `Crowd.fromBytes`. A save keeps `avoidance`. */
export type CrowdLoadOptions = Pick<CrowdOptions, "pool">;

/** What an agent is like. */
export interface AgentOptions {
  /**
   * Distance a second. On a graph it caps the speed of each edge, and there is no cap unless it is set. Elsewhere it is 1
   * unless set, and on a grid it is divided by the cost of the agent's cell.
   */
  speed?: number;
  /** The room that it takes, with `avoidance`. It is 0.4 unless set, or the mesh's `radius`, or fits its `unitSize`. */
  radius?: number;
  /** The options of all its searches. */
  query?: Query;
}
