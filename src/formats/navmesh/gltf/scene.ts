// The triangles of a glTF scene, in the world's coordinates.
import { checkLimit, MAX_MESH_COORDINATE, MAX_MESH_POINTS } from "../../../base/limits.js";
import type { JsonInput } from "../../../base/text/json.js";
import { andMore, type Warn } from "../../../base/warnings.js";
import { isRecord } from "../../is-record.js";
import type { NavMeshOptions } from "../types.js";
import { type Accessor, Accessors } from "./accessors.js";
import { fault, type Fields, fieldsOf, itemOf, listOf, malformed, openGltf, wholeOf } from "./document.js";
import { type Instance, instancesOf } from "./nodes.js";

/** The modes below these are points and lines. */
const TRIANGLES = 4;
const FAN = 6;

interface Primitive {
  name: string;
  mode: number;
  positions: Accessor;
  indices?: Accessor;
  triangleCount: number;
}

/** x, y and z of each corner of each triangle. */
export function readGltf(contents: JsonInput, buffers: NavMeshOptions["buffers"], warn: Warn): Float64Array {
  const gltf = openGltf(contents);
  const accessors = new Accessors(gltf, buffers);
  const primitivesOfMesh = new Map<Fields, Primitive[]>();
  const leftOut: string[] = [];
  let triangleCount = 0;
  const placed = instancesOf(gltf).map((instance) => {
    const [mesh, name] = itemOf(gltf, "meshes", instance.node.mesh, `${instance.name}.mesh`);
    const primitives = primitivesOfMesh.get(mesh) ?? primitivesOf(mesh, name, accessors, leftOut);
    primitivesOfMesh.set(mesh, primitives);
    for (const primitive of primitives) triangleCount += primitive.triangleCount;
    checkLimit(triangleCount, MAX_MESH_POINTS, "triangles");
    const effect = effectOn(instance.node, mesh);
    if (effect) leftOut.push(`the ${effect} of ${instance.name}`);
    return { instance, primitives };
  });
  if (triangleCount === 0) throw fault("the scene has no triangles");
  if (leftOut.length > 0) {
    const advice = "if that changes the ground, export it as plain triangles";
    warn("ignored-shapes", `In the glTF file, ${leftOut[0]}${andMore(leftOut.length)} are left out`, { advice });
  }

  const corners = new Float64Array(9 * triangleCount);
  let filled = 0;
  for (const { instance, primitives } of placed) {
    for (const primitive of primitives)
      place(primitive, instance, corners.subarray(filled, (filled += 9 * primitive.triangleCount)));
  }
  return corners;
}

/** What a renderer would do to a mesh, and this reader does not. */
function effectOn({ skin, weights, extensions }: Fields, mesh: Fields): string | undefined {
  if (skin !== undefined) return "joints";
  if (isRecord(extensions) && "EXT_mesh_gpu_instancing" in extensions) return "instances";
  const morphs = weights ?? mesh.weights;
  return Array.isArray(morphs) && morphs.some(Boolean) ? "morph targets" : undefined;
}

/** Those that have triangles. */
function primitivesOf(mesh: Fields, meshName: string, accessors: Accessors, leftOut: string[]): Primitive[] {
  return listOf(mesh.primitives, `${meshName}.primitives`).flatMap((value, index) => {
    const name = `${meshName}.primitives[${index}]`;
    const fields = fieldsOf(value, name);
    const mode = wholeOf(fields.mode ?? TRIANGLES, `${name}.mode`, 0, FAN);
    if (mode < TRIANGLES) {
      leftOut.push(`the points or lines of ${name}`);
      return [];
    }
    const positions = accessors.positions(
      fieldsOf(fields.attributes, `${name}.attributes`).POSITION,
      `${name}.attributes.POSITION`,
    );
    const indices = fields.indices === undefined ? undefined : accessors.indices(fields.indices, `${name}.indices`);
    const { count } = indices ?? positions;
    if (mode === TRIANGLES && count % 3 !== 0)
      throw malformed(`the count of corners in ${name}`, "a multiple of 3", count);
    const triangleCount = mode === TRIANGLES ? count / 3 : count - 2;
    return triangleCount > 0 ? [{ name, mode, positions, indices, triangleCount }] : [];
  });
}

/** A mesh takes either winding, so every second triangle of a strip need not be turned. */
function place(
  { name, mode, positions, indices }: Primitive,
  { matrix, name: nodeName }: Instance,
  corners: Float64Array,
): void {
  for (let corner = 0; corner < corners.length / 3; corner++) {
    const triangle = Math.floor(corner / 3);
    const slot = mode === TRIANGLES ? corner : mode === FAN && corner % 3 === 0 ? 0 : triangle + (corner % 3);
    const vertex = indices ? indices.get(slot, 0) : slot;
    if (vertex >= positions.count)
      throw malformed(`each index of triangle ${triangle} of ${name}`, `below ${positions.count}`, vertex);
    const [x, y, z] = [positions.get(vertex, 0), positions.get(vertex, 1), positions.get(vertex, 2)];
    for (let axis = 0; axis < 3; axis++) {
      const value = matrix[axis] * x + matrix[4 + axis] * y + matrix[8 + axis] * z + matrix[12 + axis];
      if (!(Math.abs(value) <= MAX_MESH_COORDINATE))
        throw malformed(
          `each coordinate of vertex ${vertex} of ${name}, as ${nodeName} places it,`,
          "a number from -1e12 to 1e12",
          value,
        );
      corners[3 * corner + axis] = value;
    }
  }
}
