// Small files of navigation meshes. OBJ and both Polyanya samples hold the same L:
//
//   (0,4) ── (1,4)
//     │        │
//     │      (1,1) ──── (4,1)
//   (0,0) ───────────── (4,0)

/** From (4,1) round the inner corner to (1,4). */
export const ROUND_THE_CORNER = 6;

export const OBJ = `# an L
mtllib level.mtl
o floor
v 4 0 0
v 4 0 1
v 1 0 1
v 1 0 4
v 0 0 4
v 0 0 0
f 1 2 3 4 5 6
`;

export const MESH_2 = `mesh
2
6 2
0 0 3 0 1 -1
4 0 2 0 -1
4 1 2 0 -1
1 1 3 1 0 -1
1 4 2 1 -1
0 4 2 1 -1
4 0 1 2 3 1 -1 -1 -1
4 0 3 4 5 -1 0 -1 -1
`;

/** Its first polygon fills the inner corner, and is not ground. */
export const MESH_3 = `mesh
3
6 3
0 0
4 0
4 1
1 1
1 4
0 4
0 3 3 5 4 -2 0 -3
1 4 1 2 3 4 3 0 0 -1
1 4 1 4 5 6 0 2 -1 0
`;

const COMPONENT_TYPES = { Uint8Array: 5121, Uint16Array: 5123, Uint32Array: 5125, Float32Array: 5126 };

/** glTF with a mesh for each list of primitives. Positions are interleaved with numbers that must not be read. */
export function gltfOf(meshes, rest = {}) {
  const json = { asset: { version: "2.0" }, accessors: [], bufferViews: [], ...rest };
  let bytes = Buffer.alloc(0);
  const add = (array, accessor, byteStride) => {
    json.bufferViews.push({ buffer: 0, byteOffset: bytes.length, byteLength: array.byteLength, byteStride });
    bytes = Buffer.concat([bytes, Buffer.from(array.buffer), Buffer.alloc(-array.byteLength & 3)]);
    const componentType = COMPONENT_TYPES[array.constructor.name];
    return json.accessors.push({ bufferView: json.bufferViews.length - 1, componentType, ...accessor }) - 1;
  };
  const primitiveOf = ({ points, indices, mode }) => {
    const interleaved = new Float32Array(points.flatMap((point) => [NaN, ...point, NaN]));
    return {
      mode,
      attributes: { POSITION: add(interleaved, { type: "VEC3", count: points.length, byteOffset: 4 }, 20) },
      indices: indices && add(indices, { type: "SCALAR", count: indices.length }),
    };
  };
  json.meshes = meshes.map((primitives) => ({ primitives: primitives.map(primitiveOf) }));
  json.buffers = [
    { byteLength: bytes.length, uri: `data:application/octet-stream;base64,${bytes.toString("base64")}` },
  ];
  return json;
}

/** The same with its buffer apart, under `uri`. */
export function detached(gltf, uri) {
  const bytes = Buffer.from(gltf.buffers[0].uri.split(",")[1], "base64");
  return { json: { ...gltf, buffers: [{ byteLength: bytes.length, uri }] }, bytes };
}

export function glbOf(gltf) {
  const { json, bytes } = detached(gltf);
  const text = JSON.stringify(json);
  const word = (value) => Buffer.from(Uint32Array.of(value).buffer);
  const chunk = (type, data) => Buffer.concat([word(data.length), Buffer.from(type), data]);
  const body = Buffer.concat([chunk("JSON", Buffer.from(text.padEnd((text.length + 3) & ~3))), chunk("BIN\0", bytes)]);
  return Buffer.concat([Buffer.from("glTF"), word(2), word(12 + body.length), body]);
}

/** The corners of a unit square from `x` on, in the order of a fan. */
export const squareAt = (x) => [0, 1, 1, 0].map((dx, i) => [x + dx, 0, i >> 1]);
export const SQUARE = { points: squareAt(0), indices: Uint16Array.of(0, 1, 2, 0, 2, 3) };

/** What a mesh covers, seen from above. */
export function areaOf(mesh) {
  const { positions, indices } = mesh.triangles();
  const other = mesh.up === "y" ? 2 : 1;
  let area = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((j) => [positions[3 * indices[i + j]], positions[3 * indices[i + j] + other]]);
    area += Math.abs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
  }
  return area;
}
