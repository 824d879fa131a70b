import { meshCourse, meshLevels } from "../harness/meshes.js";
import { race } from "../harness/race.js";
import { advantage, type Row } from "../harness/rows.js";
import { baseline, roundsOf, type Settings } from "../harness/suite.js";
import { navcatSide } from "../sides/navcat.js";
import { threePathfindingSide } from "../sides/three-pathfinding.js";
import { meshSide } from "../sides/wayfare-mesh.js";

/** The targets are against the faster peer, however long its paths are. The slower one gets a row without a target. */
export default function meshesPaths(settings: Settings): Row[] {
  return [...meshLevels(settings)].flatMap(({ name, triangles, trips, load }) => {
    const course = meshCourse(name, trips);
    const [mesh, preparedMesh] = [load(), load()];
    preparedMesh.prepare();
    const sides = [
      meshSide(mesh, course),
      meshSide(preparedMesh, course, "wayfare, prepared"),
      baseline(settings, () => threePathfindingSide(triangles, course)),
      baseline(settings, () => navcatSide(triangles, course)),
    ];
    const [plain, prepared, ...peers] = race(course, sides, roundsOf(settings, { atMost: 2, repeat: 2 }));
    mesh.dispose();
    preparedMesh.dispose();
    const [faster, slower] = peers.sort((a, b) => a.value - b.value);
    return [
      advantage(`findPath, ${name}`, plain, faster, { target: 4, aim: 10 }),
      advantage(`findPath, prepared, ${name}`, prepared, faster, { target: 12, aim: 40 }),
      ...(settings.build ? [] : [advantage(`findPath, the slower peer, ${name}`, plain, slower)]),
    ];
  });
}
