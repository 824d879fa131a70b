/* global window, Worker */
import { Grid } from "wayfare";
import { createPool } from "wayfare/workers";
import workerUrl from "wayfare/worker?url&no-inline";

const PAIRS = Array.from({ length: 2000 }, (_, i) => [i, 9999 - i]);
const NativeWorker = Worker;

const OPTIONS = {
  inlined: {},
  served: { createWorker: () => new Worker(workerUrl) },
  bundled: { createWorker: () => new Worker(new URL("./pool-worker.js", import.meta.url), { type: "module" }) },
};
const KILLS = {
  none() {},
  terminate: (worker) => worker.terminate(),
  // Only the worker's lock tells the pool of this.
  unseen: (worker) => NativeWorker.prototype.terminate.call(worker),
};

/** Routes on a pool of two, and kills the first worker as it is handed its third batch. */
window.tryPool = async (options, kill) => {
  const workers = [];
  window.Worker = class extends NativeWorker {
    #batches = 0;
    constructor(...args) {
      super(...args);
      workers.push(this);
    }
    postMessage(order) {
      super.postMessage(order);
      if (order.type === "batch" && ++this.#batches === 3 && this === workers[0]) KILLS[kill](this);
    }
  };
  const grid = new Grid({ width: 100, height: 100 });
  let pool;
  try {
    pool = await createPool(grid, { size: 2, ...OPTIONS[options] });
    grid.setCosts({ x: 0, y: 50, width: 90, height: 1 }, Infinity);
    // An edit hands out all that waits, so the first worker gets its third batch however slow it is.
    const asked = pool.findPaths(PAIRS);
    grid.setCost(0, 0, 1);
    const right = (await asked).filter((path, i) => `${path.nodes}` === `${grid.findPath(...PAIRS[i]).nodes}`);
    return { right: right.length, workers: workers.length };
  } catch (error) {
    return { code: error.code, message: error.message };
  } finally {
    await pool?.close();
  }
};
