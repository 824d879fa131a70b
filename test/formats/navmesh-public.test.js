// The meshes and lengths that were published with Polyanya, and levels of three-pathfinding and Yuka, read from the
// folder that WAYFARE_DATA names.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readMovingAiMap, readMovingAiScenarios, readNavMesh } from "wayfare/formats";
import { NavMesh } from "wayfare/navmesh";
import { diceFrom } from "../support/property.js";
import { areaOf } from "./mesh-files.js";

const folder = process.env.WAYFARE_DATA;
const read = (name) => readFileSync(join(folder, "meshes", name));

/** Returns how many there are. */
function checkLengths(mesh, name, tolerance, shift = 0) {
  const scenarios = readMovingAiScenarios(read(name));
  const shifted = ({ x, y }) => ({ x: x + shift, y: y + shift });
  const wrong = scenarios.filter(({ from, to, optimal }) => {
    const cost = mesh.findCost(shifted(from), shifted(to));
    return optimal < 0 ? cost < Infinity : !(Math.abs(cost - optimal) <= tolerance);
  });
  expect(wrong, name).toEqual([]);
  return scenarios.length;
}

/** Pairs of the middles of random triangles. */
function pairsOn(mesh, count) {
  const { positions, indices } = mesh.triangles();
  const { below } = diceFrom(5);
  const middle = (first = 3 * below(indices.length / 3)) => {
    const mean = (axis) => [0, 1, 2].reduce((sum, i) => sum + positions[3 * indices[first + i] + axis], 0) / 3;
    return { x: mean(0), y: mean(1), z: mean(2) };
  };
  return Array.from({ length: count }, () => [middle(), middle()]);
}

describe("public meshes", { skip: !folder }, () => {
  it.each([
    ["arena.mesh", "arena.anyangle.scen", 160],
    ["arena-merged.mesh", "arena.anyangle.scen", 160],
    ["scene_mp_2p_01.mesh", "scene_mp_2p_01.mesh.scen", 2000],
    ["aurora.mesh", "aurora.anyangle.scen", 2990],
  ])("%s has the published lengths", (name, scenarios, count) => {
    const mesh = readNavMesh(read(name));
    if (count > 1000) mesh.prepare();
    expect(checkLengths(mesh, scenarios, 1e-3)).toBe(count);
  });

  it("Aurora's grid has them too", () => {
    const mesh = NavMesh.fromGrid(readMovingAiMap(read("aurora.map")));
    mesh.prepare();
    expect(checkLengths(mesh, "aurora.anyangle.scen", 1e-3, -0.5)).toBe(2990);
  });

  it("the degenerate cases have theirs, which are rounded roughly", () => {
    const names = readdirSync(join(folder, "meshes/degenerate")).filter((name) => name.endsWith(".scen"));
    expect(names).toHaveLength(6);
    for (const name of names)
      checkLengths(readNavMesh(read(`degenerate/${name.replace("scen", "mesh")}`)), `degenerate/${name}`, 0.02);
    expect(areaOf(readNavMesh(read("degenerate/hard.mesh")))).toBeGreaterThan(0);
  });

  it("a level has the same paths as OBJ and as GLB", () => {
    const [obj, glb] = ["obj", "glb"].map((ending) => readNavMesh(read(`3d/level.nav.${ending}`)));
    expect(areaOf(obj)).toBeCloseTo(areaOf(glb), 3);
    for (const pair of pairsOn(obj, 100)) expect(obj.findCost(...pair)).toBeCloseTo(glb.findCost(...pair), 3);
  });

  it.each(["level.nav.obj", "yuka-complex.glb", "yuka-embedded.gltf"])(
    "%s has paths on its surface, as long both ways",
    (name) => {
      const mesh = readNavMesh(read(`3d/${name}`));
      const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
      let found = 0;
      for (const [from, to] of pairsOn(mesh, 50)) {
        const { cost, points } = mesh.findPath(from, to);
        expect(mesh.findCost(to, from)).toBeCloseTo(cost, 3);
        if (cost === Infinity) continue;
        found++;
        expect(gap(points[0], from) + gap(points.at(-1), to)).toBeLessThan(1e-3);
        points.slice(1).forEach(({ x, y, z }, i) => {
          const middle = { x: (x + points[i].x) / 2, y: (y + points[i].y) / 2, z: (z + points[i].z) / 2 };
          expect(gap(middle, mesh.closestPoint(middle))).toBeLessThan(1e-3);
        });
      }
      expect(found).toBeGreaterThan(15);
    },
  );
});
