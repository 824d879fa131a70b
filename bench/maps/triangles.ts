// Level ground as plain triangles, from which every side builds its own mesh.

/** x, y and z of each vertex, with y up. Triangles face up, and share the vertices that they have in common. */
export interface Triangles {
  positions: Float32Array;
  indices: Uint32Array;
}

type Vertex = readonly [x: number, z: number];

/** Above 0 if the triangle faces up. */
const turnOf = ([ax, az]: Vertex, [bx, bz]: Vertex, [cx, cz]: Vertex): number =>
  (bz - az) * (cx - ax) - (bx - ax) * (cz - az);

/** Takes convex polygons of either winding. */
export function trianglesOf(polygons: Vertex[][]): Triangles {
  const [positions, indices]: number[][] = [[], []];
  const known = new Map<string, number>();
  function indexOf([x, z]: Vertex): number {
    const key = `${x} ${z}`;
    if (!known.has(key)) known.set(key, positions.push(x, 0, z) / 3 - 1);
    return known.get(key)!;
  }
  for (const [first, ...rest] of polygons) {
    for (let i = 1; i < rest.length; i++) {
      const corners = [first, rest[i - 1], rest[i]] as const;
      const triangle = corners.map(indexOf);
      indices.push(...(turnOf(...corners) > 0 ? triangle : triangle.reverse()));
    }
  }
  return { positions: new Float32Array(positions), indices: new Uint32Array(indices) };
}

/**
 * The walkable triangles of a `.mesh` file of version 2 or 3. Those that wayfare gives back are cut from its merged
 * polygons, and their worse shapes would count against a peer.
 */
export function trianglesInFile(text: string): Triangles {
  const [, [version], [vertexCount], ...rows] = text
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/).map(Number));
  const vertices = rows.slice(0, vertexCount).map(([x, z]): Vertex => [x, z]);
  // Version 3 starts each polygon with whether it is walkable, and counts vertices from 1.
  const polygons = rows.slice(vertexCount).flatMap((row) => (version === 2 ? [row] : row[0] ? [row.slice(1)] : []));
  const base = version === 2 ? 0 : 1;
  return trianglesOf(polygons.map(([count, ...ids]) => ids.slice(0, count).map((id) => vertices[id - base])));
}

/** Joins triangles into convex polygons as Recast does: across the longest edges first, but with no limit on vertices. */
export function mergedPolygons({ positions, indices }: Triangles): number[][] {
  const vertexAt = (id: number): Vertex => [positions[3 * id], positions[3 * id + 2]];
  const edgesOf = (ring: number[]): number[][] => ring.map((id, i) => [id, ring[(i + 1) % ring.length]]);
  const startingAt = (ring: number[], id: number): number[] =>
    ring.map((_, i) => ring[(ring.indexOf(id) + i) % ring.length]);
  const isConvex = (ring: Vertex[]): boolean => ring.every((at, i) => turnOf(ring.at(i - 2)!, ring.at(i - 1)!, at) > 0);

  const owners = new Map<string, number[]>();
  const own = (ring: number[]): void => edgesOf(ring).forEach(([from, to]) => owners.set(`${from} ${to}`, ring));
  const triangles = Array.from({ length: indices.length / 3 }, (_, i) => [...indices.subarray(3 * i, 3 * i + 3)]);
  triangles.forEach(own);
  const inner = triangles
    .flatMap(edgesOf)
    .filter(([from, to]) => from < to && owners.has(`${to} ${from}`))
    .map(([from, to]) => {
      const [[ax, az], [bx, bz]] = [vertexAt(from), vertexAt(to)];
      return { from, to, length: Math.hypot(bx - ax, bz - az) };
    });
  for (const { from, to } of inner.sort((a, b) => b.length - a.length)) {
    const keys = [`${from} ${to}`, `${to} ${from}`];
    const [left, right] = keys.map((key) => owners.get(key)!);
    const ring = [...startingAt(left, to), ...startingAt(right, from).slice(1, -1)];
    if (!isConvex(ring.map(vertexAt))) continue;
    for (const key of keys) owners.delete(key);
    own(ring);
  }
  return [...new Set(owners.values())];
}
