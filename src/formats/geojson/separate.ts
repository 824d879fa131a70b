// GeoJSON has positions where OpenStreetMap has nodes, so lines that share a position do not always meet there. These
// functions give such lines vertices of their own.
import type { Vertices } from "./vertices.js";

export interface LayeredLine {
  vertices: number[];
  layer: number;
}

/** Lines that pass a position on different layers cross there. One that ends there joins its own layer, or the ground. */
export function separateLayers(lines: readonly LayeredLine[], all: Vertices): void {
  const layerAt = new Float64Array(all.x.length).fill(NaN);
  const crossings = new Map<number, Map<number, number>>();
  for (const { vertices, layer } of lines) {
    for (let i = 1; i < vertices.length - 1; i++) {
      const vertex = vertices[i];
      if (vertex === vertices[0] || vertex === vertices.at(-1)) continue;
      if (Number.isNaN(layerAt[vertex])) layerAt[vertex] = layer;
      if (layerAt[vertex] === layer) continue;
      const copies = crossings.get(vertex) ?? new Map([[layerAt[vertex], vertex]]);
      if (!copies.has(layer)) crossings.set(vertex, copies.set(layer, all.copy(vertex)));
    }
  }
  for (const { vertices, layer } of crossings.size > 0 ? lines : []) {
    vertices.forEach((vertex, i) => {
      const copies = crossings.get(vertex);
      if (copies) vertices[i] = copies.get(layer) ?? copies.get(0) ?? vertex;
    });
  }
}

/** Ends every line at a closed barrier, each at a copy of the vertex. */
export function cutAtBarriers(line: readonly number[], barriers: ReadonlySet<number>, all: Vertices): number[][] {
  const parts: number[][] = [[]];
  line.forEach((vertex, i) => {
    if (!barriers.has(vertex)) return void parts.at(-1)!.push(vertex);
    if (i > 0) parts.at(-1)!.push(all.copy(vertex));
    if (i < line.length - 1) parts.push([all.copy(vertex)]);
  });
  return parts.filter((part) => part.length > 1);
}
