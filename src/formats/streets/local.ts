// Keeps through traffic off the roads that are only for getting to a place on them.
import type { Network, Stretch } from "./network.js";
import type { Way } from "./ways.js";

/** Where it could be a short cut, such a road costs this many times its duration. */
const FACTOR = 10;
/** The factor rises until all the roads of a small zone together cost so many seconds. */
const LEAST_ZONE_COST = 600;

/** Local roads that join without passing a through road. */
interface Zone {
  /** The first node at which it meets a through road, and whether there is another. */
  gate: number;
  hasTwoGates: boolean;
  seconds: number;
}

const isLocal = ({ forward, backward }: Way): boolean => !!(forward?.isLocal || backward?.isLocal);

/** Joins sets of stretches, as a disjoint-set forest. */
function rootOf(parents: Int32Array, member: number): number {
  while (parents[member] !== member) member = parents[member] = parents[parents[member]];
  return member;
}

/** The factor on the cost of each local stretch that has one. A zone with one gate is no short cut, and has none. */
export function localFactorsOf(network: Network): Map<Stretch, number> {
  const local = network.stretches.filter(({ way }) => isLocal(way));
  if (local.length === 0) return new Map();
  const isGate = new Uint8Array(network.nodeCount);
  for (const { way, from, to } of network.stretches) if (!isLocal(way)) isGate[from] = isGate[to] = 1;

  const parents = Int32Array.from(local.keys());
  const firstAt = new Int32Array(network.nodeCount).fill(-1);
  local.forEach(({ from, to }, i) => {
    for (const node of [from, to]) {
      if (firstAt[node] < 0) firstAt[node] = i;
      else if (!isGate[node]) parents[rootOf(parents, i)] = rootOf(parents, firstAt[node]);
    }
  });

  const zones: Zone[] = local.map(() => ({ gate: -1, hasTwoGates: false, seconds: 0 }));
  const zoneOf = (i: number): Zone => zones[rootOf(parents, i)];
  local.forEach(({ from, to }, i) => {
    const zone = zoneOf(i);
    for (const node of [from, to].filter((end) => isGate[end])) {
      zone.hasTwoGates ||= zone.gate >= 0 && zone.gate !== node;
      zone.gate = node;
    }
  });
  local.forEach((stretch, i) => {
    const { speed } = (stretch.way.forward ?? stretch.way.backward)!;
    if (zoneOf(i).hasTwoGates) zoneOf(i).seconds += network.metresOf(stretch) / speed!;
  });
  const factorOf = ({ seconds }: Zone): number => Math.max(FACTOR, seconds > 0 ? LEAST_ZONE_COST / seconds : 0);
  return new Map(local.flatMap((stretch, i) => (zoneOf(i).hasTwoGates ? [[stretch, factorOf(zoneOf(i))]] : [])));
}
