import type { Row } from "./rows.js";
import type { Settings } from "./suite.js";

/** The fewest queries, edits or frames behind a time. Only a large job, such as a load, may stand alone. */
export const LEAST_SAMPLE = 200;

/** Throws unless both times of the row rest on enough queries, and on the same number of rounds. */
export function checkSamples({ work, ours, theirs }: Row, { quick }: Settings): void {
  if (ours.unit !== "ms") return;
  for (const { name, sample } of [ours, theirs]) {
    if (!sample) throw new Error(`"${work}" does not say what the time of ${name} rests on`);
    if (!quick && sample.of !== "jobs" && sample.count < LEAST_SAMPLE) {
      throw new Error(`"${work}" times ${name} on ${sample.count} ${sample.of}: expected at least ${LEAST_SAMPLE}`);
    }
  }
  const [ourRounds, theirRounds] = [ours, theirs].map(({ sample }) => sample!.rounds);
  if (ourRounds !== theirRounds) {
    throw new Error(`"${work}" gives ${ours.name} ${ourRounds} rounds and ${theirs.name} ${theirRounds}`);
  }
}
