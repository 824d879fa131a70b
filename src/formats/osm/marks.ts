// What the tags of nodes mean for those who pass them.
import { isClosedNode } from "../streets/access.js";
import type { Doubts } from "../streets/doubts.js";
import type { Travel } from "../streets/tables.js";
import { tagsOf } from "../streets/tags.js";
import type { Extract } from "./extract.js";

/** The bits of a vertex. A signal faces those who go along its way, against it, or both. */
export const enum Mark {
  Barrier = 1,
  Closed = 2,
  SignalAlong = 4,
  SignalAgainst = 8,
}

export const signalFor = (isBackward: boolean): Mark => (isBackward ? Mark.SignalAgainst : Mark.SignalAlong);

export function marksOf({ taggedNodes, vertices }: Extract, travel: Travel, doubts: Doubts): Uint8Array {
  const marks = new Uint8Array(vertices.length);
  for (const { id, tags: own } of taggedNodes) {
    const vertex = vertices.indexOf(id);
    if (vertex < 0) continue;
    const tags = tagsOf(own);
    if (tags("barrier").length > 0) marks[vertex] |= Mark.Barrier;
    if (isClosedNode(tags, travel, doubts.about("node", `node ${id}`, tags)))
      marks[vertex] |= Mark.Barrier | Mark.Closed;
    if (!tags("highway").includes("traffic_signals")) continue;
    const [facing] = [...tags("traffic_signals:direction"), ...tags("direction")];
    if (facing !== "backward") marks[vertex] |= Mark.SignalAlong;
    if (facing !== "forward") marks[vertex] |= Mark.SignalAgainst;
  }
  return marks;
}
