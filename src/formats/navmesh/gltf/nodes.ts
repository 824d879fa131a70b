// Finds where a glTF scene places its meshes.
import { mat4 } from "gl-matrix";
import { fault, type Fields, type Gltf, itemOf, listOf, malformed } from "./document.js";

export interface Instance {
  node: Fields;
  /** For messages. */
  name: string;
  /** From the mesh to the world, column by column. */
  matrix: number[];
}

const identity = (): number[] => mat4.identity([]) as number[];

/** The nodes of the default scene that have a mesh. Without scenes it is all nodes, and without nodes all meshes. */
export function instancesOf(gltf: Gltf): Instance[] {
  if (listOf(gltf.json.nodes, "nodes").length === 0)
    return listOf(gltf.json.meshes, "meshes").map((_, mesh) => ({
      node: { mesh },
      name: `meshes[${mesh}]`,
      matrix: identity(),
    }));

  const instances: Instance[] = [];
  const seen = new Set<unknown>();
  const pending = rootsOf(gltf).map((index) => ({ index, where: "each node of the scene", parent: identity() }));
  // The loop goes on over the children that it appends.
  for (const { index, where, parent } of pending) {
    const [node, name] = itemOf(gltf, "nodes", index, where);
    if (seen.has(index)) throw fault(`${name} is in the scene twice, or is its own ancestor`);
    seen.add(index);
    const matrix = mat4.multiply([], parent, matrixOf(node, name)) as number[];
    if (node.mesh !== undefined) instances.push({ node, name, matrix });
    for (const child of listOf(node.children, `${name}.children`))
      pending.push({ index: child, where: `each of ${name}.children`, parent: matrix });
  }
  return instances;
}

function rootsOf(gltf: Gltf): unknown[] {
  if (listOf(gltf.json.scenes, "scenes").length > 0) {
    const [scene, name] = itemOf(gltf, "scenes", gltf.json.scene ?? 0, "scene");
    return listOf(scene.nodes, `${name}.nodes`);
  }
  const all = listOf(gltf.json.nodes, "nodes").map((_, index) => index);
  const children = new Set(
    all.flatMap((index) => listOf(itemOf(gltf, "nodes", index, "a node")[0].children, `nodes[${index}].children`)),
  );
  return all.filter((index) => !children.has(index));
}

function matrixOf(node: Fields, name: string): number[] {
  const numbers = (field: string, usual: number[]): number[] => {
    const value = node[field] ?? usual;
    if (Array.isArray(value) && value.length === usual.length && value.every(Number.isFinite)) return value;
    throw malformed(`${name}.${field}`, `${usual.length} numbers`, value);
  };
  if (node.matrix !== undefined) return numbers("matrix", identity());
  const [rotation, translation] = [numbers("rotation", [0, 0, 0, 1]), numbers("translation", [0, 0, 0])];
  return mat4.fromRotationTranslationScale([], rotation, translation, numbers("scale", [1, 1, 1])) as number[];
}
