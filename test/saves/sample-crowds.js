// Crowds on the maps of the sample files, with agents that walk, stand, wait, or have been removed.
import { readFileSync } from "node:fs";
import { Graph, Grid } from "wayfare";
import { Crowd } from "wayfare/crowd";
import { NavMesh } from "wayfare/navmesh";

const file = (name) => readFileSync(new URL(`files/${name}.bin`, import.meta.url));
const onSlope = (x, z) => ({ x, y: x / 2, z });

/** Agent 0 is on its way, 1 is gone, and the others wait for a search that has begun. */
function sample(name, map, options, [first, ...others], target) {
  const crowd = new Crowd(map, options);
  const traits = { speed: 0.5, radius: 0.2, query: { origin: 40, maxCost: 100 } };
  crowd.goTo(crowd.add(first, traits), target);
  crowd.update(2, { expansions: 1000 });
  const gone = crowd.add(first);
  const ids = others.map((at) => crowd.add(at, { radius: 0.2 }));
  crowd.remove(gone);
  crowd.goTo(ids, target);
  crowd.update(0, { expansions: name === "grid" ? 10 : 1 });
  return { name, map, crowd };
}

export const sampleCrowds = () => [
  sample("roads", Graph.fromBytes(file("roads-v2")), {}, [0, { x: 5, y: 3 }, 1], { edge: 2, fraction: 0.5 }),
  sample("grid", Grid.fromBytes(file("grid-v1")), { avoidance: true }, [4, 0, 1, 8, 9], 3),
  sample(
    "mesh",
    NavMesh.fromBytes(file("mesh-v1")),
    {},
    [onSlope(1, 1), onSlope(1, 2), onSlope(1.1, 2)],
    onSlope(7, 1),
  ),
];
