// Compiled twice, as an ES module and as CommonJS, against the types that each is given.
import { Graph, Grid, type Path } from "wayfare";
import { type AgentOptions, Crowd } from "wayfare/crowd";
import { readDimacs, readMap } from "wayfare/formats";
import { NavMesh } from "wayfare/navmesh";
import { createPool, type PoolOptions } from "wayfare/workers";

const path: Path = Grid.fromText("..#..\n.....", { moves: 4 }).findPath({ x: 0, y: 0 }, { x: 4, y: 0 });
const graph: Graph = readDimacs("a 1 2 3\na 2 3 4");
console.log(path.cost, graph.findCost("1", "3"), graph instanceof Graph);

// The result of readMap has a mesh in its type only on request.
const plain: ReturnType<typeof readMap> = readMap("..");
const anyMap = readMap<NavMesh>("v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3");
const up: "y" | "z" | undefined = anyMap instanceof NavMesh ? anyMap.up : undefined;
if (plain.nodeCount !== readMap("..").nodeCount || up !== "y") throw new Error("readMap gave the wrong kind of map");

// A crowd takes the maps of the other entries.
const walker: AgentOptions = { speed: 2 };
const hall = Grid.fromText(".....");
for (const map of [hall, NavMesh.fromGrid(hall)]) {
  const crowd = new Crowd(map, { avoidance: true });
  crowd.goTo(crowd.add({ x: 0, y: 0 }, walker), { x: 4, y: 0 });
  crowd.update(5, { expansions: 1000 });
  const arrived: Int32Array = crowd.arrived;
  if (arrived.length !== 1) throw new Error("the agent did not arrive");
}

// The pools are left open: the process must end all the same.
async function costOnPool(options: PoolOptions): Promise<number> {
  const pool = await createPool(graph, options);
  return (await pool.findPath("1", "3")).cost;
}

async function routeOnPools(): Promise<void> {
  // Named apart, since this project lacks Node's types.
  const threads: string = "node:worker_threads";
  const { Worker } = await import(threads);
  const createWorker = () => new Worker('require("wayfare/worker")', { eval: true });
  console.log(await costOnPool({}), await costOnPool({ createWorker }));
}
void routeOnPools();
