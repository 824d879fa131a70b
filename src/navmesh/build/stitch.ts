// Joins the triangles of a soup along their edges.
import { checkLimit, MAX_MESH_POINTS } from "../../base/limits.js";
import * as kernel from "../../kernel/generated/bindings.js";
import {
  JUNCTION_SLOTS,
  JunctionsStruct,
  SOUP_VERTEX_SLOTS,
  type SoupStruct,
} from "../../kernel/generated/bindings.js";
import { KernelArray } from "../../kernel/memory.js";
import { type Box, extentOf } from "../plane.js";

/** Makes room for so many more vertices and corners. */
export function growSoup(soup: SoupStruct, vertexCount: number, cornerCount: number): void {
  const corners = soup.cornerCount + cornerCount;
  checkLimit(corners / 3, MAX_MESH_POINTS, "triangles");
  soup.vertices.reserve(SOUP_VERTEX_SLOTS * (soup.vertexCount + vertexCount));
  soup.corners.reserve(corners);
  soup.twins.reserve(corners);
  soup.isSpare.reserve(corners / 3);
  soup.tableBits = Math.ceil(Math.log2(1.5 * corners + 2));
  soup.table.reserve(2 ** soup.tableBits);
}

function joinEdges(soup: SoupStruct): void {
  const alike = new KernelArray(soup.arena, Int32Array).resize(soup.cornerCount);
  while (kernel.joinEdges(soup, alike)) kernel.dropSpares(soup);
  alike.release();
}

/** For each edge that has T-junctions, their vertices, each with its share of the edge. */
function findJunctions(soup: SoupStruct, box: Box): Map<number, Map<number, number>> {
  const junctions = new JunctionsStruct(soup.arena);
  junctions.minX = box.minX;
  junctions.minY = box.minY;
  junctions.extent = extentOf(box);
  for (const array of [junctions.keys, junctions.tops]) array.resize(soup.vertexCount);
  for (const writeKeys of [kernel.listLooseEnds, kernel.cutIntoStrips]) {
    writeKeys(soup, junctions);
    junctions.keys.view.subarray(0, junctions.keyCount).sort();
  }
  do {
    junctions.capacity = junctions.count;
    growSoup(soup, junctions.count, 3 * junctions.count);
    junctions.found.reserve(JUNCTION_SLOTS * junctions.count);
    kernel.findJunctions(soup, junctions);
  } while (junctions.count > junctions.capacity);
  const ofEdge = new Map<number, Map<number, number>>();
  for (let at = 0, found = junctions.found.view; at < JUNCTION_SLOTS * junctions.count; at += JUNCTION_SLOTS)
    ofEdge.set(found[at], (ofEdge.get(found[at]) ?? new Map<number, number>()).set(found[at + 1], found[at + 2]));
  return ofEdge;
}

/** Adds a triangle whose edges have further vertices on them, as triangles without any. */
function addSplit(soup: SoupStruct, corners: readonly number[], inner: readonly (readonly number[])[]): void {
  const edge = inner.findIndex((vertices) => vertices.length > 0);
  if (edge < 0) return kernel.addTriangle(soup, corners[0], corners[1], corners[2], 0);
  const [next, last, middle] = [(edge + 1) % 3, (edge + 2) % 3, inner[edge].length >> 1];
  addSplit(soup, [corners[edge], inner[edge][middle], corners[last]], [inner[edge].slice(0, middle), [], inner[last]]);
  addSplit(soup, [inner[edge][middle], corners[next], corners[last]], [inner[edge].slice(middle + 1), inner[next], []]);
}

/** Drops spare triangles, splits those with a T-junction, and sets each edge's twin. */
export function stitch(soup: SoupStruct, box: Box): void {
  joinEdges(soup);
  const junctions = findJunctions(soup, box);
  if (junctions.size === 0) return;
  const inOrder = (shares = new Map<number, number>()): number[] =>
    [...shares.keys()].sort((a, b) => shares.get(a)! - shares.get(b)!);
  const split = new Set(Array.from(junctions.keys(), (edge) => edge - (edge % 3)));
  const corners = soup.corners.copy(soup.cornerCount);
  for (const first of split) soup.isSpare.view[first / 3] = 1;
  kernel.dropSpares(soup);
  for (const first of split) {
    const inner = [0, 1, 2].map((i) => inOrder(junctions.get(first + i)));
    addSplit(soup, [...corners.subarray(first, first + 3)], inner);
  }
  joinEdges(soup);
}
