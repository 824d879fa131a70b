// Drives a map's preparation, at once or in slices.
import { checkFields, checkFunction, checkObject } from "../base/checks.js";
import { complete, type Work } from "../base/work.js";
import type { MapCore } from "./core.js";
import { Effect } from "./edit.js";
import { checkOptions } from "./query.js";
import type { PrepareAsyncOptions, PrepareOptions } from "./types.js";

/** After edits have made it start again this often, it runs to its end without letting another in. */
const MAX_RESTARTS = 2;
const SLICE_MS = 8;
/** Progress is reported in steps of at least this. */
const PROGRESS_STEP = 0.002;

function* prepareStepwise(core: MapCore, { profile: given, onProgress }: PrepareOptions): Work {
  const { profile } = checkOptions(core.places, { profile: given });
  if (onProgress !== undefined) checkFunction(onProgress, "onProgress");
  let reported = 0;
  onProgress?.(0);
  for (let restarts = 0, built = false; !built; restarts++) {
    core.checkLive().engine.components.refresh();
    const work = core.preparation.build(profile);
    try {
      let step = work.next();
      for (; !step.done; step = work.next()) {
        if (restarts === MAX_RESTARTS) continue;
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
  complete(prepareStepwise(core, checkFields(options, ["profile", "onProgress"], "prepare")));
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
  const { signal } = checkFields(options, ["profile", "onProgress", "signal"], "prepareAsync");
  if (signal !== undefined) checkFunction(checkObject(signal, "signal").addEventListener, "signal.addEventListener");
  if (signal?.aborted) throw signal.reason;
  // The first pause comes at once, so that the caller can still abort.
  let pauseAt = 0;
  for (const _progress of prepareStepwise(core, options)) {
    if (performance.now() >= pauseAt) {
      await pause();
      pauseAt = performance.now() + SLICE_MS;
    }
    if (signal?.aborted) throw signal.reason;
  }
}
