import { THIS_CHECKOUT } from "./build.js";
import type { Row } from "./rows.js";

export interface Settings {
  /** The folder of public maps, with `grids/` and `roads/`. Without it, maps are generated. */
  data?: string;
  /** Small maps and few queries: checks answers, but its times mean little. */
  quick: boolean;
  /** How often each side answers all queries, unless the suite asks for another number. */
  rounds: number;
  /** When two builds are compared: the checkout whose build this process times. Baselines are then skipped. */
  build?: string;
}

/** The default export of each file in `suites/`, which is found and named by its file name. */
export type Suite = (settings: Settings) => Row[] | Promise<Row[]>;

export async function runSuite(name: string, settings: Settings): Promise<Row[]> {
  const { default: suite }: { default: Suite } = await import(`../suites/${name}.js`);
  return suite(settings);
}

/** Makes what a row measures wayfare against, unless two builds are compared. */
export function baseline<Made>({ build }: Settings, make: () => Made): Made | undefined {
  return build ? undefined : make();
}

/**
 * Makes a side that needs a feature, unless this process times another build that lacks it. The rounds must still be
 * run, to keep the two builds in step. This checkout's build is never excused.
 */
export function ifSupported<Made>({ build }: Settings, hasFeature: () => boolean, make: () => Made): Made | undefined {
  return build && build !== THIS_CHECKOUT && !hasFeature() ? undefined : make();
}

/**
 * The rounds for all sides of a row. `atMost` limits them for the sake of a slow baseline. `repeat` multiplies them when
 * two builds are compared, for rounds that are short without the baseline, and so noisy.
 */
export function roundsOf({ build, rounds }: Settings, { atMost = Infinity, repeat = 1 }): number {
  return build ? repeat * rounds : Math.min(rounds, atMost);
}
