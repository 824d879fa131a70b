// The worker's side. Any fault but a task's own refusal is left uncaught, so that the pool replaces the worker.
import { WayfareError } from "../base/errors.js";
import { Graph } from "../graph/graph.js";
import { Grid } from "../grid/grid.js";
import { NavMesh } from "../navmesh/index.js";
import { stamp } from "../kernel/generated/stamp.js";
import { ByteWriter } from "../records/bytes.js";
import { kindOf, type MapKind } from "../records/envelope.js";
import { writeRefusal } from "../search/saved-refusal.js";
import { writeRoute } from "../search/saved-route.js";
import type { Route } from "../search/route.js";
import { type AnyMap, coreOf } from "../search/base-map.js";
import type { PathMap } from "../search/path-map.js";
import type { PathSearcher } from "../search/searcher.js";
import { growTree, type ShortestPathTree } from "../search/tree.js";
import { type Change, type Command, queryOf, type Reply, type Task } from "./protocol.js";

const CLASS_OF_KIND: Record<MapKind, { fromBytes(bytes: Uint8Array): AnyMap }> = {
  graph: Graph,
  grid: Grid,
  mesh: NavMesh,
};

type Result = Route | Float32Array | ShortestPathTree;

function perform(map: AnyMap, searcher: PathSearcher, task: Task): Result {
  if (task[0] === "field") return growTree(coreOf(map).withNodes("fields"), task[1], task[2], task[3]);
  if (task[0] === "matrix") return (map as PathMap).matrix(task[1], task[2], task[3]);
  return searcher.answer(queryOf(task), "path").route();
}

function answer(map: AnyMap, searcher: PathSearcher, task: Task, writer: ByteWriter, trees: ShortestPathTree[]): void {
  let result: Result;
  try {
    result = perform(map, searcher, task);
  } catch (error) {
    if (error instanceof WayfareError) return writeRefusal(writer, error);
    throw error;
  }
  writeRefusal(writer, undefined);
  if (result instanceof Float32Array) writer.array(result);
  else if ("states" in result) trees.push(result);
  else writeRoute(writer, result);
}

function buffersOf(tree: ShortestPathTree): ArrayBuffer[] {
  return Object.values(tree).flatMap((part) => (ArrayBuffer.isView(part) ? (part.buffer as ArrayBuffer) : []));
}

/** Returns the handler of a pool's commands. `holdLock` gives the name of a lock, once the worker holds it. */
export function serve(
  post: (reply: Reply, transfer: ArrayBuffer[]) => void,
  holdLock: () => Promise<string | undefined> = async () => undefined,
): (command: Command) => void {
  let map: AnyMap | undefined;
  let searcher: PathSearcher;

  function load(bytes: Uint8Array): void {
    map?.dispose();
    map = CLASS_OF_KIND[kindOf(bytes) as MapKind].fromBytes(bytes);
    searcher = coreOf(map).searcher;
  }

  function apply([call, args]: Change): void {
    if (call === "reload") load(args[0] as Uint8Array);
    else Reflect.apply(Reflect.get(map!, call), map, args);
  }

  return (command) => {
    if (command.type === "start") {
      if (command.stamp !== stamp) throw new Error("The worker's script is from another version of wayfare");
      post({ type: "loading" }, []);
      load(command.bytes);
      void holdLock().then((lock) => post({ type: "ready", lock }, []));
    } else if (command.type === "edit") {
      command.changes.forEach(apply);
    } else if (command.type === "batch") {
      const writer = new ByteWriter();
      const trees: ShortestPathTree[] = [];
      for (const task of command.tasks) answer(map!, searcher, task, writer, trees);
      const bytes = writer.finish();
      post({ type: "answers", bytes, trees }, [bytes.buffer as ArrayBuffer, ...trees.flatMap(buffersOf)]);
    }
  };
}
