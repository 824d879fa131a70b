// One interface for the workers of both hosts.
import { invalid } from "../base/errors.js";
import type { Reply } from "./protocol.js";
import type { PoolWorker } from "./types.js";

export interface Channel {
  /** Whether the worker keeps the process alive. */
  hold(held: boolean): void;
  end(): unknown;
}

interface Listener {
  reply(reply: Reply): void;
  /** May be called more than once, and after `end`. */
  died(cause: unknown): void;
}

interface NodeWorker extends PoolWorker {
  on(event: string, listener: (value: never) => void): void;
  ref(): void;
  unref(): void;
}

function openInNode(worker: NodeWorker, { reply, died }: Listener): Channel {
  worker.on("message", reply);
  worker.on("messageerror", died);
  worker.on("error", died);
  worker.on("exit", (code: number) => died(new Error(`The worker exited with code ${code}`)));
  return { hold: (held) => (held ? worker.ref() : worker.unref()), end: () => worker.terminate() };
}

function openOnWeb(worker: Worker, { reply, died }: Listener): Channel {
  const ended = (): void => died(new Error("The worker was ended"));
  const end = worker.terminate.bind(worker);
  // No event tells of a worker's end, so this watches both the call and the lock that the worker holds.
  worker.terminate = () => {
    end();
    queueMicrotask(ended);
  };
  worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => {
    if (data?.type === "ready" && data.lock) globalThis.navigator?.locks?.request(data.lock, ended).catch(() => {});
    reply(data);
  });
  worker.addEventListener("messageerror", () => died(new Error("The worker's reply could not be read")));
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    died(new Error(event.message || "The worker's script was blocked or could not be loaded"));
  });
  return { hold() {}, end };
}

export function openChannel(worker: PoolWorker, listener: Listener): Channel {
  const has = (...methods: string[]): boolean => methods.every((name) => typeof Object(worker)[name] === "function");
  if (has("postMessage", "terminate", "on", "ref", "unref")) return openInNode(worker as NodeWorker, listener);
  if (has("postMessage", "terminate", "addEventListener")) return openOnWeb(worker as Worker, listener);
  throw invalid("What createWorker returns", "a Worker", worker);
}
