// What every host is asked. scripts/user-project.ts holds the right answers.
import { Graph, Grid, PathQueue, WayfareError } from "wayfare";
import { readDimacs, readEdgeTable, readMap, readNavMesh, readTiledMap, toSvg } from "wayfare/formats";
import { NavMesh } from "wayfare/navmesh";
import { playCrowds } from "./crowds.js";

/** "a 1 2 3" and "a 2 3 4", packed with gzip. */
const PACKED = "H4sIAAAAAAAAA0tUMFQwUjDmSgSRCiZcAF4IN8QQAAAA";
const TILED = `<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
  <layer name="ground" width="3" height="1"><data encoding="csv">0,0,0</data></layer>
</map>`;
const FLOOR = "v 0 0 0\nv 3 0 0\nv 3 0 4\nv 0 0 4\nf 1 2 3 4";

function isRefused(work) {
  try {
    work();
    return false;
  } catch (error) {
    return error instanceof WayfareError;
  }
}

export async function journey() {
  const grid = Grid.fromText("..#..\n.....", { moves: 4 });
  const queue = new PathQueue(grid);
  const request = queue.request(0, 4);
  queue.update({ expansions: 1000 });

  const roads = readDimacs("a 1 2 3\na 2 3 4\na 1 3 9");
  await roads.prepareAsync();
  return {
    grid: grid.findPath({ x: 0, y: 0 }, { x: 4, y: 0 }).cost,
    queued: (await request.done).cost,
    saved: Graph.fromBytes(roads.toBytes()).findPath("1", "3", { algorithm: "hierarchy" }).keys.join(),
    packed: readMap(Uint8Array.from(atob(PACKED), (letter) => letter.charCodeAt(0))).findCost("1", "3"),
    table: readEdgeTable("from,to,cost\nZürich,Genève,5").findPath("Zürich", "Genève").keys.join(),
    tiled: readTiledMap(TILED).findCost(0, 2),
    mesh: readNavMesh(FLOOR).findCost({ x: 0, y: 0, z: 0 }, { x: 3, y: 0, z: 4 }),
    meshOfGrid: NavMesh.fromGrid(grid, { radius: 0.25 }).findCost({ x: 0, y: 1 }, { x: 4, y: 1 }),
    crowds: playCrowds(),
    drawn: toSvg(grid).includes("<svg"),
    entriesShareClasses:
      roads instanceof Graph && readMap(FLOOR) instanceof NavMesh && isRefused(() => readDimacs("a 1 2 x")),
  };
}
