// Orders agents so that searches which read the same parts of a graph follow one another, and find those in the cache.
import type { NodeTable } from "../../graph/node-table.js";
import type { Roster } from "../roster.js";

/** Each axis is cut into 2 to the power of this many districts. */
const BITS = 3;
const INDEX_BITS = 32 - 4 * BITS;

/** x and y of the start and of the goal of each. */
function endsOf(ids: Int32Array, { agents, goals }: Roster, { coordinates }: NodeTable): Float32Array {
  const ends = new Float32Array(4 * ids.length);
  const [positions, goalOf] = [agents.positions.view, agents.goals.view];
  for (let i = 0; i < ids.length; i++) {
    const at = goals.endsOf(goalOf[ids[i]])[0]?.at ?? 0;
    ends[4 * i] = positions[2 * ids[i]];
    ends[4 * i + 1] = positions[2 * ids[i] + 1];
    ends[4 * i + 2] = typeof at === "number" ? coordinates![2 * at] : at.x;
    ends[4 * i + 3] = typeof at === "number" ? coordinates![2 * at + 1] : at.y;
  }
  return ends;
}

/** Along a Z-order curve through the districts of start and goal. There may be up to 2^20 of them. */
export function inCacheOrder(ids: Int32Array, roster: Roster, nodes: NodeTable): Int32Array {
  const ends = endsOf(ids, roster, nodes);
  const keys = Uint32Array.from(ids.keys());
  for (let axis = 0; axis < 4; axis++) {
    let [least, most] = [Infinity, -Infinity];
    for (let at = axis; at < ends.length; at += 4) {
      least = Math.min(least, ends[at]);
      most = Math.max(most, ends[at]);
    }
    const scale = (2 ** BITS - 0.001) / (most - least);
    for (let i = 0; i < ids.length; i++) {
      const district = (ends[4 * i + axis] - least) * scale;
      for (let bit = 0; bit < BITS; bit++) keys[i] |= ((district >> bit) & 1) << (INDEX_BITS + 4 * bit + axis);
    }
  }
  keys.sort();
  return ids.map((_, i) => ids[keys[i] % 2 ** INDEX_BITS]);
}
