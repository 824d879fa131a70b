// Picks landmarks, each as far as can be from the others, and finds their costs to and from all nodes.
import type { Work } from "../base/work.js";
import {
  type AltHeuristicStruct,
  copyLandmarkCosts,
  LANDMARK_COUNT,
  LandmarksStruct,
} from "../kernel/generated/bindings.js";
import type { Arena } from "../kernel/memory.js";
import type { NodeCore } from "./core.js";
import { DEFAULT_OPTIONS } from "./query.js";
import { Searcher } from "./searcher.js";
import type { Profile } from "./types.js";

/** Expansions, or nodes that are copied, between two yields. */
const SLICE = 4096;

/**
 * `isSymmetric` says that every path costs the same in both directions. The map must not change meanwhile. The table
 * has room for `spareNodes` more.
 */
export function* buildLandmarks(
  core: NodeCore,
  arena: Arena,
  profile: Profile | undefined,
  isSymmetric: boolean,
  spareNodes = 0,
): Work<LandmarksStruct> {
  const { nodeCount } = core.places;
  const purposes = isSymmetric ? (["field-from"] as const) : (["field-to", "field-from"] as const);
  const landmarks = new LandmarksStruct(arena);
  landmarks.isSymmetric = isSymmetric;
  landmarks.table.resize((nodeCount + spareNodes) * LANDMARK_COUNT * purposes.length);
  if (nodeCount === 0) return landmarks;
  const options = { ...DEFAULT_OPTIONS, profile };
  const searcher = new Searcher(core);
  try {
    const { search } = searcher.space;
    search.truncates = true;
    let node = core.engine.connectivity.nodeOfLargest();
    // The first search only finds a node on the rim.
    for (let index = -1; index < LANDMARK_COUNT; index++) {
      const ends = [{ at: node, cost: 0 }];
      for (const purpose of index < 0 ? purposes.slice(-1) : purposes) {
        searcher.start({ from: ends, to: ends, options }, purpose);
        const share = (index + 1) / (LANDMARK_COUNT + 1);
        do yield share;
        while (!searcher.run(SLICE));
        node = 0;
        for (let first = 0; first < nodeCount; first += SLICE) {
          if (first > 0) yield share;
          const end = Math.min(first + SLICE, nodeCount);
          node = copyLandmarkCosts(search.main, landmarks, Math.max(index, 0), first, end, node);
        }
      }
    }
    return landmarks;
  } finally {
    searcher.arena.dispose();
  }
}

/** Makes one side of a search use landmarks, with a factor on their costs. */
export function writeAltHeuristic(into: AltHeuristicStruct, landmarks: LandmarksStruct, scale: number): void {
  into.goalCosts.reserve(2 * LANDMARK_COUNT);
  into.landmarks = landmarks;
  into.scale = scale;
}
