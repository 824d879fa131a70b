// How a cost is held to `maxCost`, given that costs are stored as float32.

const LEEWAY_SHARE = 2 ** -20;
/** Up to here whole numbers are exact, so a cost that is 1 too high must not pass. */
const EXACT_BELOW = 2 ** 24;
const MAX_LEEWAY = 0.75;

/** The limit that an exact sum is held to. It allows for the rounding of the costs that the user gave. */
export function withLeeway(maxCost: number): number {
  return maxCost + Math.min(maxCost * LEEWAY_SHARE, maxCost < EXACT_BELOW ? MAX_LEEWAY : Infinity);
}

/** The limit beyond which a sum is surely too high, if it may be off by the share `rounding`. */
export function withRounding(maxCost: number, rounding: number): number {
  return withLeeway(maxCost) * (1 + rounding);
}

/** Whether such a sum may pass without being worked out exactly. */
export function isSurelyWithin(cost: number, maxCost: number, rounding: number): boolean {
  return cost <= withLeeway(maxCost) && (maxCost >= EXACT_BELOW || cost * (1 + rounding) < maxCost + 1);
}
