import { unsupported } from "../base/errors.js";
import type { GraphCore } from "../graph/core.js";
import type { GridCore } from "../grid/core.js";
import type { Arena } from "../kernel/memory.js";
import type { MeshCore } from "../navmesh/core.js";
import type { QueueState } from "../queue/state.js";
import type { Motion } from "./motion.js";
import { GridPedestrians } from "./pedestrians/on-grid.js";
import { MeshPedestrians } from "./pedestrians/on-mesh.js";
import { Traffic } from "./traffic/traffic.js";

/** Only the maps' types are imported, so a bundle with a crowd holds no kind of map that it does not use. */
export function motionOn({ core, routes }: QueueState, arena: Arena, avoids: boolean): Motion {
  if (core.saved.kind === "mesh") return new MeshPedestrians(core as MeshCore, routes, arena, avoids);
  if (core.saved.kind === "grid") {
    if (avoids && typeof (core as GridCore).store.shape.moves === "string")
      throw unsupported("avoidance is for square cells, not hexes");
    return new GridPedestrians(core as GridCore, routes, arena, avoids);
  }
  const { graph, nodeCount } = (core as GraphCore).store;
  if (avoids) throw unsupported("avoidance is for grids and meshes; on a graph, feed edgeLoads back into the speeds");
  if (nodeCount > 0 && !graph.positions.exists) throw unsupported("A crowd needs coordinates, and this graph has none");
  return new Traffic(core as GraphCore, arena);
}
