// Joins the triangles of a soup along their edges.
import { after, before, type Soup } from "./soup.js";
import { Strips } from "./strips.js";

/** For each edge, the next one between the same two points, in either direction; -1 for none. */
function linkAlike(soup: Soup): Int32Array {
  const count = soup.corners.length;
  const mask = 2 ** Math.ceil(Math.log2(2 * count + 1)) - 1;
  const [table, alike] = [new Int32Array(mask + 1).fill(-1), new Int32Array(count)];
  const [lows, highs] = [new Int32Array(count), new Int32Array(count)];
  for (let edge = count - 1; edge >= 0; edge--) {
    const start = soup.pointOf(edge);
    const end = soup.pointOf(after(edge));
    const low = (lows[edge] = Math.min(start, end));
    const high = (highs[edge] = Math.max(start, end));
    let slot = (Math.imul(Math.imul(low, 0x85ebca6b) + high, 0x9e3779b1) >>> Math.clz32(mask)) & mask;
    while (table[slot] >= 0 && (lows[table[slot]] !== low || highs[table[slot]] !== high)) slot = (slot + 1) & mask;
    alike[edge] = table[slot];
    table[slot] = edge;
  }
  return alike;
}

/** Visits the pairs of edges that lie on one another, and says whether they run the same way. */
function forEachOverlap(soup: Soup, visit: (edge: number, other: number, isSameWay: boolean) => void): void {
  const { corners } = soup;
  const alike = linkAlike(soup);
  for (let edge = 0; edge < alike.length; edge++) {
    for (let other = alike[edge]; other >= 0; other = alike[other]) {
      const isSameWay = soup.pointOf(edge) === soup.pointOf(other);
      const start = corners[isSameWay ? other : after(other)];
      const end = corners[isSameWay ? after(other) : other];
      if (soup.canStep(corners[edge], start) && soup.canStep(corners[after(edge)], end)) visit(edge, other, isSameWay);
    }
  }
}

/** How steeply a triangle rises away from one of its edges. */
function slopeFrom(soup: Soup, edge: number): number {
  const [a, b, c] = [edge, after(edge), before(edge)].map((corner) => soup.corners[corner]);
  const [ab, ac, bc] = [soup.lengthBetween(a, b), soup.lengthBetween(a, c), soup.lengthBetween(b, c)];
  const share = (ab * ab + ac * ac - bc * bc) / (2 * ab * ab);
  const { heights } = soup;
  return (heights[c] - heights[a] - share * (heights[b] - heights[a])) / soup.areaOf(a, b, c);
}

interface Joints {
  twins: Int32Array;
  /** The triangles that repeat another, and the slivers that lie on one. */
  spare: Set<number>;
}

/** Where two triangles lie on the same side of an edge, as a ramp and the floor beneath it do, the upper one joins. */
function findJoints(soup: Soup): Joints {
  const { corners, heights, points } = soup;
  const [covered, spare, pairs] = [new Set<number>(), new Set<number>(), [] as number[]];
  const widthAt = (edge: number): number => soup.widthOf(corners[edge], corners[after(edge)], corners[before(edge)]);
  forEachOverlap(soup, (edge, other, isSameWay) => {
    if (!isSameWay) return void pairs.push(edge, other);
    const rise =
      heights[corners[other]] + heights[corners[after(other)]] - heights[corners[edge]] - heights[corners[after(edge)]];
    const thinner = widthAt(edge) < widthAt(other) ? edge : other;
    if (rise === 0 && corners[before(edge)] === corners[before(other)]) spare.add(Math.floor(other / 3));
    else if (widthAt(thinner) <= points.tolerance) spare.add(Math.floor(thinner / 3));
    else covered.add((rise || slopeFrom(soup, other) - slopeFrom(soup, edge)) > 0 ? edge : other);
  });
  const twins = new Int32Array(corners.length).fill(-1);
  for (let i = 0; i < pairs.length; i += 2) {
    const edge = pairs[i];
    const other = pairs[i + 1];
    if (twins[edge] >= 0 || twins[other] >= 0 || (covered.size > 0 && (covered.has(edge) || covered.has(other))))
      continue;
    twins[edge] = other;
    twins[other] = edge;
  }
  return { twins, spare };
}

/** Those of the edges without a twin on which the end of another lies: for each, the new vertices in order. */
function findJunctions(soup: Soup, twins: Int32Array): Map<number, number[]> {
  const { corners, heights, points, pointOfVertex } = soup;
  const { values, tolerance } = points;
  const isLoose = new Uint8Array(heights.length);
  for (let edge = 0; edge < twins.length; edge++)
    if (twins[edge] < 0) isLoose[corners[edge]] = isLoose[corners[after(edge)]] = 1;
  const [loose, places]: number[][] = [[], []];
  for (let vertex = 0; vertex < isLoose.length; vertex++) {
    if (!isLoose[vertex]) continue;
    loose.push(vertex);
    places.push(values[2 * pointOfVertex[vertex]], values[2 * pointOfVertex[vertex] + 1]);
  }
  const [strips, junctions] = [new Strips(places), new Map<number, Map<number, number>>()];
  let [edge, from, to] = [0, 0, 0];
  function offer(index: number): void {
    const vertex = loose[index];
    const share = points.shareOn(from, to, pointOfVertex[vertex]);
    if (Number.isNaN(share) || pointOfVertex[vertex] === soup.pointOf(before(edge))) return;
    const [start, end] = [corners[edge], corners[after(edge)]];
    const height = heights[start] + share * (heights[end] - heights[start]);
    if (!soup.canStep(vertex, start, height) && !soup.canStep(vertex, end, height)) return;
    const made = soup.vertexAt(pointOfVertex[vertex], height);
    soup.inherit(made, vertex);
    junctions.set(edge, (junctions.get(edge) ?? new Map<number, number>()).set(made, share));
  }
  for (; edge < twins.length; edge++) {
    if (twins[edge] >= 0) continue;
    from = soup.pointOf(edge);
    to = soup.pointOf(after(edge));
    strips.forEachIn(
      Math.min(values[2 * from], values[2 * to]) - tolerance,
      Math.min(values[2 * from + 1], values[2 * to + 1]) - tolerance,
      Math.max(values[2 * from], values[2 * to]) + tolerance,
      Math.max(values[2 * from + 1], values[2 * to + 1]) + tolerance,
      offer,
    );
  }
  const inOrder = (shares: Map<number, number>): number[] =>
    [...shares.keys()].sort((a, b) => shares.get(a)! - shares.get(b)!);
  return new Map(Array.from(junctions, ([edge, shares]) => [edge, inOrder(shares)]));
}

/** Adds a triangle whose edges have further vertices on them, as triangles without any. */
function addSplit(soup: Soup, corners: readonly number[], inner: readonly (readonly number[])[]): void {
  const edge = inner.findIndex((vertices) => vertices.length > 0);
  if (edge < 0)
    return soup.add(
      corners[0],
      corners[1],
      corners[2],
      soup.areaOf(corners[0], corners[1], corners[2]) > 0 ? 0 : Infinity,
    );
  const [next, last, middle] = [(edge + 1) % 3, (edge + 2) % 3, inner[edge].length >> 1];
  addSplit(soup, [corners[edge], inner[edge][middle], corners[last]], [inner[edge].slice(0, middle), [], inner[last]]);
  addSplit(soup, [inner[edge][middle], corners[next], corners[last]], [inner[edge].slice(middle + 1), inner[next], []]);
}

/** Puts what `redo` adds in place of some triangles. */
function replace(
  soup: Soup,
  isReplaced: (triangle: number) => boolean,
  redo: (corners: number[], triangle: number) => void,
): void {
  const old = soup.corners;
  soup.corners = [];
  for (let first = 0; first < old.length; first += 3) {
    if (isReplaced(first / 3)) redo(old.slice(first, first + 3), first / 3);
    else soup.corners.push(old[first], old[first + 1], old[first + 2]);
  }
}

function withoutSpares(soup: Soup): Int32Array {
  const { twins, spare } = findJoints(soup);
  if (spare.size === 0) return twins;
  replace(
    soup,
    (triangle) => spare.has(triangle),
    ([a, b, c]) => {
      if (soup.widthOf(a, b, c) <= soup.points.tolerance) soup.add(a, b, c, Infinity);
    },
  );
  return findJoints(soup).twins;
}

/** Drops spare triangles, and splits those with a T-junction. Returns each edge's twin, or -1. */
export function stitch(soup: Soup): Int32Array {
  const twins = withoutSpares(soup);
  const junctions = findJunctions(soup, twins);
  if (junctions.size === 0) return twins;
  const innerOf = (triangle: number): number[][] => [0, 1, 2].map((i) => junctions.get(3 * triangle + i) ?? []);
  const isSplit = (triangle: number): boolean =>
    junctions.has(3 * triangle) || junctions.has(3 * triangle + 1) || junctions.has(3 * triangle + 2);
  replace(soup, isSplit, (corners, triangle) => addSplit(soup, corners, innerOf(triangle)));
  return withoutSpares(soup);
}
