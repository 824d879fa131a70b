import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { Grid, WayfareError } from "wayfare";
import { readDimacs, readMap, readNavMesh, toSvg } from "wayfare/formats";
import { NavMesh } from "wayfare/navmesh";
import { diceFrom } from "../support/property.js";
import { expectRefusal } from "../support/refusal.js";
import {
  areaOf,
  detached,
  glbOf,
  gltfOf,
  MESH_2,
  MESH_3,
  OBJ,
  ROUND_THE_CORNER,
  SQUARE,
  squareAt,
} from "./mesh-files.js";

const at = (x, z, y = 0) => ({ x, y, z });
const cornerCost = (mesh) =>
  mesh.up ? mesh.findCost(at(4, 1), at(1, 4)) : mesh.findCost({ x: 4, y: 1 }, { x: 1, y: 4 });
function warningsOf(input, options) {
  const warnings = [];
  readNavMesh(input, { ...options, onWarning: (warning) => warnings.push(warning) });
  return warnings;
}

describe.each([
  ["OBJ", OBJ],
  ["version 2", MESH_2],
  ["version 3", MESH_3],
])("%s", (_, text) => {
  it("is read as text, with other line ends, as UTF-16 and gzipped, also by readMap", () => {
    const forms = [text, text.replaceAll("\n", " \r\n\r\n"), Buffer.from(`\ufeff${text}`, "utf16le"), gzipSync(text)];
    for (const form of forms)
      for (const read of [readNavMesh, readMap]) expect(cornerCost(read(form))).toBeCloseTo(ROUND_THE_CORNER);
  });

  it("is named by another reader", () => expectRefusal(() => readDimacs(text), "parse", "the file seems to be a"));
});

describe("OBJ", () => {
  it.each([
    "f 1/1 2/2 3/3 4/4 5/5 6/6",
    "f 6//1 5//1 4//1 3//1 2//1 1//1 # clockwise",
    "vt 0 0\nvn 0 1 0\ns off\nf -6/1/1 -5/1/1 -4/1/1 \\\r\n  -3/1/1 -2/1/1 -1/1/1",
    "f 6 1 2 3\no second one\nv 0 0 0 1\nv 1 0 1 0.5 0.5 0.5\ng a \\\n b\nf -2 -1 4 5",
  ])("reads %j", (faces) => {
    const mesh = readNavMesh(OBJ.replace(/^f.*/m, faces));
    expect([cornerCost(mesh), areaOf(mesh)]).toEqual([ROUND_THE_CORNER, 7]);
  });

  it("covers just the area of random concave faces, far from the origin too", () => {
    const { below } = diceFrom(3);
    for (let run = 0; run < 100; run++) {
      const heights = Array.from({ length: 2 + below(9) }, () => 1 + below(3));
      const ring = [...heights.map((_, x) => [x, 0]), ...heights.map((height, x) => [x, height]).reverse()];
      const [start, shift] = [below(ring.length), (run % 2) * 1e5];
      const vertices = ring.map(([x, y]) => `v ${x + shift} ${y} 0\n`).join("");
      const mesh = readNavMesh(`${vertices}f ${ring.map((_, i) => 1 + ((start + i) % ring.length)).join(" ")}`, {
        up: "z",
      });
      expect(areaOf(mesh)).toBe(heights.slice(1).reduce((sum, height, i) => sum + (height + heights[i]) / 2, 0));
    }
  });

  it("keeps the height of a corner on an edge that is straight from above", () => {
    const vertices = "v 0 0 0\nv 1 1 0\nv 2 0 0\nv 2 0 2\nv 0 0 2\nv 1 1 -2\nf 1 2 6\nf 2 3 6\n";
    for (const face of ["1 2 3 4 5", "2 3 4 5 1", "3 2 1 5 4", "4 5 1 2 3", "1 2 3 4", "2 3 4 1", "4 3 2 1"]) {
      const mesh = readNavMesh(`${vertices}f ${face}`);
      expect(mesh.findCost(at(1, -1, 1), at(1, 0.5)), face).toBeLessThan(2);
    }
  });

  it("passes on tolerance and maxStep", () => {
    const apart = (gap, rise) => `${OBJ}v ${4 + gap} ${rise} 0\nv ${4 + gap} ${rise} 1\nv 6 ${rise} 0\nf -1 -2 -3`;
    const isJoined = (text, options) => readMap(text, options).isReachable(at(0, 0), at(5, 0.1));
    expect([isJoined(apart(0.01, 0)), isJoined(apart(0.01, 0), { tolerance: 0.05 })]).toEqual([false, true]);
    expect([isJoined(apart(0, 0.2)), isJoined(apart(0, 0.2), { maxStep: 0.3 })]).toEqual([false, true]);
  });

  it("warns of lines, and of ground that faces along z", () => {
    expect(warningsOf(OBJ)).toEqual([]);
    expect(warningsOf(`${OBJ}l 1 2`)).toMatchObject([
      { code: "ignored-shapes", problem: expect.stringContaining("line 11") },
    ]);
    const ramp = "v 0 0 0\nv 4 0 0\nv 0 4 1\nf 1 2 3";
    expect(warningsOf(ramp)).toMatchObject([{ code: "coordinates", option: "up" }]);
    expect(warningsOf(ramp, { up: "y" })).toEqual([]);
  });

  it.each([
    ["f 1 2", "line 11: a face needs 3 corners or more, not 2"],
    ["f 1 2 7", "line 11: the face has the vertex 7, but only 6 come before it"],
    ["f 0 1 2", "vertices count from 1"],
    ["f 1 2 3.5", 'not "3.5"'],
    ["f 1 2 6 5", "line 11: the edges of the face cross each other"],
    ["v 1,5 0 0", 'line 11: the vertex\'s x must be a number from -1000000000000 to 1000000000000, not "1,5"'],
    ["v 1 2 # 3", "line 11: the vertex's z is missing"],
    ["v1 2 3", 'line 11: "v1" is no statement of OBJ'],
  ])("refuses %j", (line, message) => expectRefusal(() => readNavMesh(OBJ + line), "parse", message));
});

describe("Polyanya", () => {
  it.each([
    [MESH_2.replace("6 2", "6 3"), "the file ends before polygon 2"],
    [`${MESH_2}3 0 1 2 -1 -1 -1`, "line 12: there is more than the 2 polygons"],
    [MESH_2.replace("0 3 4 5", "0 3 4 6"), "line 11: a vertex of the polygon must be a whole number from 0 to 5"],
    [MESH_2.replace("5 -1 0", "5 -1 -1"), "line 10: polygon 0 has the neighbour 1, which does not lead back"],
    [MESH_3.replace("0 4\n", "0.9 2\n"), "line 12: polygon 3 is not convex"],
  ])("names what is wrong, case %#", (text, message) => expectRefusal(() => readNavMesh(text), "parse", message));

  it("refuses other versions, huge counts and options for heights", () => {
    expectRefusal(() => readNavMesh("mesh\n1\n0 0"), "unsupported", "only versions 2 and 3");
    expectRefusal(() => readNavMesh("mesh\n2\n4000000000 1"), "limit", "line 3");
    expectRefusal(() => readNavMesh(MESH_2, { up: "z" }), "invalid-input", '"up" does not apply to a Polyanya mesh');
  });
});

describe("glTF", () => {
  it("joins lists, strips and fans, with and without indices, in every form of the file", () => {
    const pick = (x, order) => order.map((i) => squareAt(x)[i]);
    const gltf = gltfOf([
      [SQUARE, { points: pick(1, [0, 1, 2, 0, 2, 3]) }],
      [
        { points: squareAt(2), indices: Uint8Array.of(0, 1, 3, 2), mode: 5 },
        { points: pick(3, [0, 1, 3, 2]), mode: 5 },
      ],
      [
        { points: squareAt(4), indices: Uint32Array.of(1, 2, 3, 0), mode: 6 },
        { points: squareAt(5), mode: 6 },
      ],
    ]);
    const unaligned = Buffer.concat([Buffer.of(0), glbOf(gltf)]).subarray(1);
    for (const form of [gltf, JSON.stringify(gltf), unaligned, gzipSync(glbOf(gltf))])
      for (const mesh of [readNavMesh(form), readMap(form)])
        expect([mesh.findCost(at(0, 0.5), at(6, 0.5)), areaOf(mesh)]).toEqual([6, 6]);
  });

  it("places the default scene's meshes by their nodes and all ancestors", () => {
    const quarterTurn = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
    const nodes = [
      { mesh: 0, translation: [50, 0, 0] },
      { matrix: [2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10, 5, 0, 1], children: [2, 3] },
      { mesh: 0, scale: [3, 1, 1], rotation: quarterTurn, translation: [1, 0, 0] },
      { mesh: 0, scale: [-1, 1, 1] },
    ];
    const mesh = readNavMesh(gltfOf([[SQUARE]], { nodes, scenes: [{ nodes: [0] }, { nodes: [1] }], scene: 1 }));
    const nearest = (x, z) => Object.values(mesh.closestPoint(at(x, z))).map((value) => Math.round(value * 1e3) / 1e3);
    expect([nearest(60, -9), nearest(0, 9)]).toEqual([
      [14, 5, -3],
      [8, 5, 1],
    ]);
    expect(areaOf(mesh)).toBeCloseTo(8);
    expect(areaOf(readNavMesh(gltfOf([[SQUARE]], { nodes })))).toBeCloseTo(9);
  });

  it("takes external buffers by their paths", () => {
    const { json, bytes } = detached(gltfOf([[SQUARE]]), "my%20level.bin");
    for (const buffers of [{ "my level.bin": bytes }, () => bytes])
      expect(areaOf(readNavMesh(json, { buffers }))).toBe(1);
    expectRefusal(() => readNavMesh(json), "invalid-input", 'needs the buffer "my level.bin"');
  });

  it("warns of what it leaves out", () => {
    const skinned = gltfOf([[SQUARE]], { nodes: [{ mesh: 0, skin: 0 }] });
    for (const gltf of [skinned, gltfOf([[SQUARE, { ...SQUARE, mode: 1 }]])])
      expect(warningsOf(gltf)).toMatchObject([{ code: "ignored-shapes" }]);
  });

  it.each([
    [(gltf) => (gltf.extensionsRequired = ["KHR_draco_mesh_compression"]), "unsupported", "KHR_draco_mesh_compression"],
    [(gltf) => (gltf.asset.version = "1.0"), "unsupported", "Only glTF 2"],
    [(gltf) => (gltf.accessors[0].sparse = {}), "unsupported", "accessors[0] is sparse"],
    [(gltf) => (gltf.accessors[1].count = 9), "parse", "accessors[1] runs past the end of bufferViews[1]"],
    [(gltf) => (gltf.accessors[0].count = 3), "parse", "triangle 1 of meshes[0].primitives[0] must be below 3"],
    [(gltf) => (gltf.accessors[0].byteOffset = 0), "parse", "each coordinate of vertex 0 of meshes[0].primitives[0]"],
    [
      (gltf) => Object.assign(gltf, { nodes: [{ children: [0] }], scenes: [{ nodes: [0] }] }),
      "parse",
      "its own ancestor",
    ],
    [(gltf) => (gltf.meshes = []), "parse", "no triangles"],
  ])("names what is wrong, case %#", (spoil, code, message) => {
    const gltf = gltfOf([[SQUARE]]);
    spoil(gltf);
    expectRefusal(() => readNavMesh(gltf), code, message);
  });

  it("refuses a GLB that is cut short, and more copies of a mesh than the limit", () => {
    expectRefusal(() => readNavMesh(glbOf(gltfOf([[SQUARE]])).subarray(0, -4)), "parse", "cut short");
    const nodes = Array.from({ length: 3000 }, () => ({ mesh: 0 }));
    expectRefusal(
      () => readNavMesh(gltfOf([[{ ...SQUARE, indices: new Uint8Array(6000) }]], { nodes })),
      "limit",
      "triangles",
    );
  });
});

it.each([
  ["OBJ", OBJ],
  ["version 2", MESH_2],
  ["version 3", MESH_3],
  ["GLB", glbOf(gltfOf([[SQUARE]], { nodes: [{ children: [1] }, { mesh: 0, scale: [1, 2, 3] }] })).toString("latin1")],
])("damaged %s gives a WayfareError or a mesh that answers", (_, sample) => {
  const { below, pick } = diceFrom(8);
  const runs = 300;
  let refused = 0;
  for (let run = 0; run < runs; run++) {
    const where = below(sample.length);
    const text = sample.slice(0, where) + pick([..."0123459-. \n/\\#[\xff"]) + sample.slice(where + 1);
    let mesh;
    try {
      mesh = readNavMesh(Buffer.from(text, "latin1"));
    } catch (error) {
      expect(error, text).toBeInstanceOf(WayfareError);
      refused++;
      continue;
    }
    expect(cornerCost(mesh), text).toBeGreaterThanOrEqual(0);
    mesh.dispose();
  }
  expect(Math.min(refused, runs - refused)).toBeGreaterThan(runs / 100);
});

it("readMap loads a saved mesh, and files of other kinds are named", () => {
  const loaded = readMap(gzipSync(readNavMesh(OBJ).toBytes()));
  expect(loaded).toBeInstanceOf(NavMesh);
  expect(cornerCost(loaded)).toBe(ROUND_THE_CORNER);
  expectRefusal(() => readNavMesh("p sp 2 1\na 1 2 3"), "parse", "the file is a DIMACS graph");
  expectRefusal(() => readNavMesh("ply\nformat ascii 1.0"), "parse", "a PLY or an STL model");
  expect(readMap("v 1 2\nmesh 2 3\nf 1 4").edgeCount).toBe(3);
});

describe("toSvg", () => {
  it.each([
    [
      "y upwards",
      MESH_2,
      [
        { x: 4, y: 1 },
        { x: 1, y: 4 },
      ],
      "M400 300 100 300 100 0",
    ],
    ["z downwards", OBJ, [at(4, 1), at(1, 4)], "M400 100 100 100 100 400"],
  ])("draws a mesh and its path with %s", (_, text, ends, line) => {
    const mesh = readNavMesh(text);
    const svg = toSvg(mesh, { paths: [mesh.findPath(...ends)], size: 400 });
    expect(svg).toContain(`<path d="${line}"/>`);
    expect(svg.match(/M[\d .]+z/g)).toHaveLength(mesh.triangles().indices.length / 3);
  });

  it("refuses a field", () => {
    expectRefusal(
      () => toSvg(readNavMesh(OBJ), { field: Grid.fromText("..").fieldFrom(0) }),
      "unsupported",
      "no fields",
    );
  });
});
