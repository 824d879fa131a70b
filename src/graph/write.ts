// Writes a graph's body into a save. docs/saved-formats.md has the layout.
import { WayfareError } from "../base/errors.js";
import type { ByteWriter } from "../saves/bytes.js";
import type { GraphCore } from "./core.js";

type Properties = Record<string, unknown> | undefined;

function toJson(properties: Properties, edge: number): string {
  try {
    const json = JSON.stringify(properties);
    if (!json?.startsWith("{")) throw new TypeError("they do not turn into an object");
    return json;
  } catch (cause) {
    throw new WayfareError(
      "invalid-input",
      `The properties of edge ${edge} cannot be saved as JSON: ${String(cause)}`,
      { cause },
    );
  }
}

/** Edges often share one object, so the objects are listed and each edge has an index. */
function writeProperties(writer: ByteWriter, properties: readonly Properties[], edgeCount: number): void {
  const indexOf = new Map<Properties, number>();
  const texts: string[] = [];
  const indexes = new Int32Array(edgeCount).fill(-1);
  properties.forEach((own, edge) => {
    if (own === undefined) return;
    if (!indexOf.has(own)) indexOf.set(own, texts.push(toJson(own, edge)) - 1);
    indexes[edge] = indexOf.get(own)!;
  });
  writer.list(texts, (text) => writer.text(text));
  writer.array(indexes);
}

export function writeGraph(writer: ByteWriter, core: GraphCore, withProperties: boolean): void {
  const { graph, atlas, columns, nodeCount, edgeCount } = core;
  writer.reserve(16 * nodeCount + (25 + 4 * graph.extraCount) * edgeCount);
  writer.u32(nodeCount);
  writer.u32(edgeCount);
  writer.u8(graph.directed);
  writer.u8(graph.geographic);
  writer.optional(atlas.coordinates, (coordinates) => writer.array(coordinates.subarray(0, 2 * nodeCount)));
  atlas.keys.write(writer);
  for (const column of [graph.from, graph.to, graph.flags, graph.cost, graph.length])
    writer.array(column.view.subarray(0, edgeCount));
  for (const column of [graph.speed, graph.modes]) {
    writer.optional(column.exists ? column.view.subarray(0, edgeCount) : undefined, (values) => writer.array(values));
  }
  writer.list(columns.extraNames, (name) => {
    writer.text(name);
    writer.array(columns.copyOf(name));
  });
  const hasProperties = withProperties && columns.properties.some((own) => own !== undefined);
  writer.optional(hasProperties ? columns.properties : undefined, (all) => writeProperties(writer, all, edgeCount));
}
