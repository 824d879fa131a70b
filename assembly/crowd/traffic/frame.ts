// Moves all of a graph's agents on by one frame.
import { advance } from "./drive";
import { Traffic } from "./traffic";

/** Places every agent, four at a time, and lists those that are due in `halted`. Returns how many those are. */
function placeAll(traffic: Traffic): i32 {
  const agents = traffic.agents;
  const dueTimes = traffic.dueTimes;
  const anchors = traffic.anchors;
  const velocities = agents.velocities;
  const positions = agents.positions;
  const due = agents.halted;
  const clock = f64x2.splat(traffic.clock);
  const longest = f32x4.splat(f32.MAX_VALUE);
  let dueCount = 0;
  for (let id = 0, count = agents.count; id < count; id += 4) {
    const low = dueTimes.vector(id);
    const high = dueTimes.vector(id + 2);
    const lowLeft = f32x4.pmin(f32x4.demote_f64x2_zero(f64x2.sub(low, clock)), longest);
    const highLeft = f32x4.pmin(f32x4.demote_f64x2_zero(f64x2.sub(high, clock)), longest);
    const lowWay = f32x4.mul(velocities.vector(2 * id), v128.shuffle<f32>(lowLeft, lowLeft, 0, 0, 1, 1));
    const highWay = f32x4.mul(velocities.vector(2 * id + 4), v128.shuffle<f32>(highLeft, highLeft, 0, 0, 1, 1));
    positions.setVector(2 * id, f32x4.sub(anchors.vector(2 * id), lowWay));
    positions.setVector(2 * id + 4, f32x4.sub(anchors.vector(2 * id + 4), highWay));
    let lanes = i32x4.bitmask(v128.shuffle<f32>(f64x2.le(low, clock), f64x2.le(high, clock), 0, 2, 4, 6));
    for (; lanes; lanes &= lanes - 1) due[dueCount++] = id + ctz(lanes);
  }
  return dueCount;
}

/** `halted` must be empty. It never grows past the agent that is being read from it. */
export function moveTraffic(traffic: Traffic, seconds: f64): void {
  traffic.clock += seconds;
  const due = traffic.agents.halted;
  for (let i = 0, count = placeAll(traffic); i < count; i++) advance(traffic, due[i]);
}
