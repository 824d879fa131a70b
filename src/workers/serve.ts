// The worker's side. Any fault but a task's own refusal is left uncaught, so that the pool replaces the worker.
import { WayfareError } from "../base/errors.js";
import { stamp } from "../kernel/generated/stamp.js";
import { mapFromBytes } from "../saves/any-map.js";
import { ByteWriter } from "../saves/bytes.js";
import { writeRoute } from "../saves/route.js";
import type { Route } from "../search/path.js";
import { coreOf, type PathMap } from "../search/path-map.js";
import type { Searcher } from "../search/searcher.js";
import { type Change, type Order, questionOf, type Reply, type Task, writeRefusal } from "./protocol.js";

function perform(map: PathMap, searcher: Searcher, task: Task): Route | Float32Array {
  if (task[0] === "matrix") return map.matrix(task[1], task[2], task[3]);
  searcher.start(questionOf(task), "path");
  searcher.run(Infinity);
  return searcher.route();
}

function answer(map: PathMap, searcher: Searcher, task: Task, writer: ByteWriter): void {
  let result: Route | Float32Array;
  try {
    result = perform(map, searcher, task);
  } catch (error) {
    if (error instanceof WayfareError) return writeRefusal(writer, error);
    throw error;
  }
  writeRefusal(writer, undefined);
  if (result instanceof Float32Array) writer.array(result);
  else writeRoute(writer, result);
}

/** Returns the handler of a pool's orders. `holdLock` gives the name of a lock, once the worker holds it. */
export function serve(
  post: (reply: Reply, transfer: ArrayBuffer[]) => void,
  holdLock: () => Promise<string | undefined> = async () => undefined,
): (order: Order) => void {
  let map: PathMap | undefined;
  let searcher: Searcher;

  function load(bytes: Uint8Array): void {
    map?.dispose();
    map = mapFromBytes(bytes);
    searcher = coreOf(map).searcher;
  }

  function apply([call, args]: Change): void {
    if (call === "reload") load(args[0] as Uint8Array);
    else Reflect.apply(Reflect.get(map!, call), map, args);
  }

  return (order) => {
    if (order.type === "start") {
      if (order.stamp !== stamp) throw new Error("The worker's script is from another version of wayfare");
      load(order.bytes);
      void holdLock().then((lock) => post({ type: "ready", lock }, []));
    } else if (order.type === "edit") {
      order.changes.forEach(apply);
    } else if (order.type === "batch") {
      const writer = new ByteWriter();
      for (const task of order.tasks) answer(map!, searcher, task, writer);
      const bytes = writer.finish();
      post({ type: "answers", bytes }, [bytes.buffer as ArrayBuffer]);
    }
  };
}
