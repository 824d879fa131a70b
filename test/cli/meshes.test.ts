import { beforeEach, expect, it } from "vitest";
import { readNavMesh } from "wayfare/formats";
import { detached, gltfOf, MESH_2, OBJ, SQUARE } from "../formats/mesh-files.js";
import { json, read, wayfare, write } from "./shell.js";

beforeEach(() => write({ "l.obj": OBJ, "l.mesh": MESH_2, "z.obj": OBJ.replace(/^v (\d) 0 (\d)/gm, "v $1 $2 7") }));

it("routes on a mesh with and without heights, and on a saved one", () => {
  write({ "l.wayfare": readNavMesh(OBJ).toBytes() });
  expect(wayfare("route l.mesh --from 4,1 --to 1,4").out).toBe("cost      6\ndistance  6\nroute     4,1 1,1 1,4\n");
  for (const file of ["l.obj", "l.wayfare"])
    expect(wayfare(`route ${file} --from 4,0,1 --to 1,0,4`).out).toContain("4,0,1 1,0,1 1,0,4");
  expect(wayfare("route z.obj --up z --from 4,1 --to 1,4,7")).toMatchObject({
    out: expect.stringContaining("4,1,7 1,1,7 1,4,7"),
    err: "",
  });
});

it("stops on the way, and draws the legs", () => {
  expect(json("route l.mesh --from 4,0 --via 0,0 --to 0,4 --svg l.svg")).toMatchObject({
    cost: 8,
    legs: [{ cost: 4 }, { cost: 4 }],
  });
  expect(read("l.svg").match(/<circle/g)).toHaveLength(4);
});

it("warns of a far point, and says why there is no path", () => {
  expect(json("route l.mesh --from 40,1 --to 1,4")).toMatchObject({ cost: 6, warnings: [{ code: "far-point" }] });
  expect(wayfare("route l.mesh --from 4,1 --to 40,1 --max-snap-distance 1")).toMatchObject({
    code: 1,
    out: "no path from 4,1 to 40,1: no ground is within --max-snap-distance of --to\n",
  });
  expect(wayfare("route l.mesh --from 4,1 --to 1,4 --max-cost 5").out).toContain("within --max-cost");
});

it("shows a mesh's sizes, with the buffer of a glTF file from beside it", () => {
  const { json: gltf, bytes } = detached(gltfOf([[SQUARE]]), "a.bin");
  write({ "levels/a.gltf": JSON.stringify(gltf), "levels/a.bin": bytes, "a.gltf": JSON.stringify(gltf) });
  const bounds = { min: { x: 0, y: 0, z: 0 }, max: { x: 1, y: 0, z: 1 } };
  expect(json("info levels/a.gltf")).toMatchObject({
    format: "gltf",
    kind: "mesh",
    area: 1,
    bounds,
    up: "y",
  });
  expect(wayfare("info a.gltf").err).toContain('"a.bin", which is missing; put it beside the file');
  expect(wayfare("info l.mesh").out).toMatch(/area +7\ncoordinates +0,0 to 4,4/);
});

it("checks scenarios with real coordinates, where a length below 0 is no path", () => {
  write({ "l.scen": "version 1\n0 l 4 4 3.5 1 1 3.5 5\n0 l 4 4 0 0 0.5 0 -1\n" });
  for (const map of ["l.mesh", "l.obj", "z.obj --up z"])
    expect(json(`scen ${map} l.scen`)).toMatchObject({
      total: 2,
      mismatches: [{ scenario: 2, found: 0.5, expected: null }],
    });
});

it.each([
  ["route l.obj --from 4,1 --to 1,4", '--from must be x,y,z, where y is the height, not "4,1"'],
  ["route l.mesh --from 4,1 --to 1,4,0", "--to must be x,y, since the mesh has no heights"],
  ["route l.mesh --from 4,1 --to 1,4 --unit-size 2", "--unit-size does not apply to a navigation mesh"],
  ["route l.mesh --from 4,1 --to 1,4 --geojson -", "--geojson does not apply to a navigation mesh"],
  ["info z.obj", "say which axis is up with --up y or --up z"],
  ["info pond.map --max-step 1", "--max-step does not apply to a Moving AI map"],
  ["reach l.obj --from 1,1", "l.obj is a navigation mesh, and reach needs a grid or a graph"],
  ["matrix l.obj --from 1,1", "matrix needs a grid or a graph"],
  ["prepare l.obj -o saved", "prepare needs a grid or a graph"],
])("refuses %s", (line, message) => {
  expect(wayfare(line)).toMatchObject({ code: 2, out: "", err: expect.stringContaining(message) });
});
