// The meshes of Polyanya (Cui, Harabor and Grastien, 2017): "mesh", the version, the counts of vertices and polygons,
// and then both lists. A polygon's neighbour lies across the edge that ends at the vertex in the same place.
//
//   version   vertex                polygon                                       counts from   a wall is
//   2         x y n polygons        n vertices neighbours                         0             -1
//   3         x y                   is-ground n vertices neighbours               1             0 or below
import { WayfareError } from "../../base/errors.js";
import { LargeMap } from "../../base/large-map.js";
import { MAX_MESH_COORDINATE, MAX_MESH_POINTS } from "../../base/limits.js";
import type { LineScanner } from "../../base/text/line-scanner.js";
import { type MeshPolygons, NavMesh } from "../../navmesh/index.js";
import { POLYGONS, type PolygonList } from "../../records/handover.js";

/** Its vertices and neighbours count from 0. Each neighbour lies across the edge that starts at its vertex. */
interface Polygon {
  id: number;
  line: number;
  vertices: number[];
  /** Below 0 for a wall. */
  neighbours: number[];
}

interface MeshFile {
  /** The number that the file gives its first vertex and its first polygon. */
  base: number;
  coordinates: number[];
  /** Those that are ground. */
  polygons: Polygon[];
}

export function readPolyanya(lines: LineScanner): NavMesh {
  const file = parse(lines);
  const fault = ({ id, line }: Polygon, problem: string): WayfareError =>
    lines.error(`polygon ${id + file.base} ${problem}`, "parse", line);
  const list = listOf(file, fault);
  try {
    return NavMesh.fromPolygons({ [POLYGONS]: list } as unknown as MeshPolygons);
  } catch (error) {
    // The mesh numbers only the polygons that it was given.
    const named = error instanceof WayfareError && /^Polygon (\d+) (.*)/.exec(error.message);
    throw named ? fault(file.polygons[Number(named[1])], named[2]) : error;
  }
}

function parse(lines: LineScanner): MeshFile {
  const startLine = (what: string): void => {
    lines.endLine();
    if (!lines.nextLine()) throw lines.error(`the file ends before ${what}`);
  };
  lines.nextLine();
  lines.accept("mesh");
  startLine("its version");
  const version = lines.whole("the version");
  if (version !== 2 && version !== 3)
    throw lines.error(`only versions 2 and 3 can be read, not ${version}`, "unsupported");
  startLine("its counts");
  const [vertexCount, polygonCount] = [lines.whole("the count of vertices"), lines.whole("the count of polygons")];
  lines.checkLimit(vertexCount, MAX_MESH_POINTS, "vertices");
  lines.checkLimit(polygonCount, MAX_MESH_POINTS, "polygons");

  const base = version - 2;
  const wholes = (count: number, what: string, least: number, most: number): number[] => {
    const values: number[] = [];
    while (values.length < count) values.push(lines.whole(what, least, most) - base);
    return values;
  };
  const file: MeshFile = { base, coordinates: [], polygons: [] };
  for (let id = 0; id < vertexCount; id++) {
    startLine(`vertex ${id + base}`);
    for (const what of ["the vertex's x", "the vertex's y"])
      file.coordinates.push(lines.number(what, -MAX_MESH_COORDINATE, MAX_MESH_COORDINATE));
    if (version === 2)
      wholes(lines.whole("the vertex's count of polygons"), "a polygon of the vertex", -1, polygonCount - 1);
  }
  for (let id = 0; id < polygonCount; id++) {
    startLine(`polygon ${id + base}`);
    const isGround = version === 2 || lines.whole("the polygon's mark of ground", 0, 1) === 1;
    const count = lines.whole("the polygon's count of vertices", 3);
    const vertices = wholes(count, "a vertex of the polygon", base, vertexCount - 1 + base);
    const neighbours = wholes(
      count,
      "a neighbour of the polygon",
      version === 2 ? -1 : -polygonCount,
      polygonCount - 1 + base,
    );
    neighbours.push(neighbours.shift()!);
    if (isGround) file.polygons.push({ id, line: lines.line, vertices, neighbours });
  }
  lines.endLine();
  if (lines.nextLine()) throw lines.error(`there is more than the ${polygonCount} polygons that the file declares`);
  return file;
}

/** Pairs the edges that neighbours share. A neighbour that is not ground is a wall. */
function listOf(
  { base, coordinates, polygons }: MeshFile,
  fault: (polygon: Polygon, problem: string) => Error,
): PolygonList {
  const starts = new Int32Array(polygons.length + 1);
  polygons.forEach(({ vertices }, i) => (starts[i + 1] = starts[i] + vertices.length));
  const [points, twins] = [new Float64Array(2 * starts.at(-1)!), new Int32Array(starts.at(-1)!).fill(-1)];
  const ownerOfSlot = new Int32Array(twins.length);
  const slotOfEdge = new LargeMap<number, number>();
  const ground = new Set(polygons.map(({ id }) => id));
  const forEachOpenEdge = (
    visit: (polygon: Polygon, slot: number, from: number, to: number, other: number) => void,
  ): void =>
    polygons.forEach((polygon, index) => {
      const { vertices, neighbours } = polygon;
      neighbours.forEach((other, i) => {
        if (ground.has(other))
          visit(polygon, starts[index] + i, vertices[i], vertices[(i + 1) % vertices.length], other);
      });
    });

  let filled = 0;
  for (const { vertices } of polygons)
    for (const vertex of vertices)
      for (let axis = 0; axis < 2; axis++) points[filled++] = coordinates[2 * vertex + axis];
  forEachOpenEdge(({ id }, slot, from, to) => {
    ownerOfSlot[slot] = id;
    slotOfEdge.set(from * MAX_MESH_POINTS + to, slot);
  });
  forEachOpenEdge((polygon, slot, from, to, other) => {
    const twin = slotOfEdge.get(to * MAX_MESH_POINTS + from);
    if (twin === undefined || ownerOfSlot[twin] !== other)
      throw fault(
        polygon,
        `has the neighbour ${other + base}, which does not lead back across the edge from vertex ${from + base} to ${to + base}`,
      );
    twins[slot] = twin;
  });
  return { starts, points, twins };
}
