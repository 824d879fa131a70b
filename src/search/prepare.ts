// Drives a map's preparation, at once or in slices.
import { checkChoice, checkFields, checkFunction, checkObject } from "../base/checks.js";
import { complete, MAX_RESTARTS, type Work } from "../base/work.js";
import type { MapCore } from "./core.js";
import { Effect } from "./edit.js";
import { checkProfile } from "./profile.js";
import { checkOptions, type Options } from "./query.js";
import type { PreparationKind, PrepareAsyncOptions, PrepareOptions, Profile } from "./types.js";

const SLICE_MS = 8;
/** Progress is reported in steps of at least this. */
const PROGRESS_STEP = 0.002;

const KIND_FIELDS = ["algorithm", "unitSize"];
const FIELDS = ["profile", "onProgress", ...KIND_FIELDS];

/** One call of `prepare` passes the same object to every try. `isAsync` says that edits are to be expected. */
export type BuildOptions = Options & { isAsync?: boolean };

function checkKind(core: MapCore, { algorithm = "auto", unitSize }: PreparationKind, profile?: Profile): Options {
  return checkOptions(core.places, {
    algorithm: checkChoice(algorithm, ["auto", "hpa"], "algorithm"),
    unitSize,
    profile,
  });
}

export function isPrepared(core: MapCore, profile: Profile | undefined, kind: PreparationKind): boolean {
  const options = checkKind(core, checkFields(kind, KIND_FIELDS, "isPrepared"));
  return core.preparation.has({ ...options, profile: checkProfile(profile) });
}

function* prepareStepwise(core: MapCore, given: PrepareOptions, isAsync: boolean): Work {
  const { profile, onProgress } = given;
  const options: BuildOptions = { ...checkKind(core, given, profile), isAsync };
  if (onProgress !== undefined) checkFunction(onProgress, "onProgress");
  let reported = 0;
  onProgress?.(0);
  for (let restarts = 0, built = false; !built; restarts++) {
    const work = core.checkLive().preparation.build(options, restarts >= MAX_RESTARTS);
    try {
      let step = work.next();
      for (; !step.done; step = work.next()) {
        if (step.value >= reported + PROGRESS_STEP && step.value < 1) onProgress?.((reported = step.value));
        yield reported;
        core.checkLive();
      }
      built = step.value;
    } finally {
      work.return(false);
    }
  }
  core.announce(() => ({ call: "reload", args: [], effect: Effect.None }));
  onProgress?.(1);
}

export function prepare(core: MapCore, options: PrepareOptions): void {
  complete(prepareStepwise(core, checkFields(options, FIELDS, "prepare"), false));
}

/** Lets the event loop turn. Browsers delay nested timers by 4 ms, and far more in a hidden tab, but not messages. */
function pause(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof setImmediate === "function") return void setImmediate(resolve);
    if (typeof MessageChannel === "undefined") return void setTimeout(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}

export async function prepareAsync(core: MapCore, options: PrepareAsyncOptions): Promise<void> {
  const { signal } = checkFields(options, [...FIELDS, "signal"], "prepareAsync");
  if (signal !== undefined) checkFunction(checkObject(signal, "signal").addEventListener, "signal.addEventListener");
  if (signal?.aborted) throw signal.reason;
  // The first pause comes at once, so that the caller can still abort.
  let pauseAt = 0;
  for (const _progress of prepareStepwise(core, options, true)) {
    if (performance.now() >= pauseAt) {
      await pause();
      pauseAt = performance.now() + SLICE_MS;
    }
    if (signal?.aborted) throw signal.reason;
  }
}
