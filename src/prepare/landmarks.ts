// Picks landmarks, each as far as can be from the others, and floods the map from them.
import { copyFlood, LANDMARK_COUNT, LandmarksStruct } from "../kernel/generated/bindings.js";
import type { Arena } from "../kernel/memory.js";
import type { MapCore } from "../search/core.js";
import { DEFAULT_OPTIONS } from "../search/question.js";
import { Searcher } from "../search/searcher.js";
import type { Profile } from "../search/types.js";
import type { Work } from "./work.js";

const SLICE = 20_000;

/** `symmetric` says that every way costs the same as the way back. The map must not change meanwhile. */
export function* buildLandmarks(
  core: MapCore,
  arena: Arena,
  profile: Profile | undefined,
  symmetric: boolean,
): Work<LandmarksStruct> {
  const { nodeCount } = core;
  const purposes = symmetric ? (["field-from"] as const) : (["field-to", "field-from"] as const);
  const landmarks = new LandmarksStruct(arena);
  landmarks.symmetric = symmetric;
  landmarks.table.resize(nodeCount * LANDMARK_COUNT * purposes.length);
  if (nodeCount === 0) return landmarks;
  const options = { ...DEFAULT_OPTIONS, profile };
  const searcher = new Searcher(core);
  try {
    searcher.search.truncates = true;
    let node = core.nodeOfLargestComponent();
    // The first flood only finds a node on the rim.
    for (let index = -1; index < LANDMARK_COUNT; index++) {
      const ends = [{ at: node, cost: 0 }];
      for (const purpose of index < 0 ? purposes.slice(-1) : purposes) {
        searcher.start({ from: ends, to: ends, options }, purpose);
        do yield (index + 1) / (LANDMARK_COUNT + 1);
        while (!searcher.run(SLICE));
        node = copyFlood(searcher.search, landmarks, nodeCount, Math.max(index, 0));
      }
    }
    return landmarks;
  } finally {
    searcher.arena.dispose();
  }
}
