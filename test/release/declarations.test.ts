// Edits a copy of the first release's declarations, and compares it with the original.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { compareWithRecord, type Surface, writeRecord } from "../../scripts/release/records.js";
import { folderOf } from "./folder.js";

const record = fileURLToPath(new URL("records/0.1.0", import.meta.url));
const read = (name: string): string => readFileSync(join(record, name), "utf8");
const surface: Surface = JSON.parse(read("surface.json"));
const FILES = [...Object.values(surface.entries), "chunks/grid.d.ts"];

/** A copy in which the first occurrence of `old` in each file is replaced. */
function edited(old: string, now: string): string {
  expect(FILES.map(read).join()).toContain(old);
  return folderOf(Object.fromEntries(FILES.map((name) => [name, read(name).replace(old, now)])));
}

// prettier-ignore
it.each([
  ["a value is not exported", "  readDimacs,\n", "", "wayfare/formats no longer exports the value readDimacs"],
  ["a type is not exported", "{ Pool, PoolOptions,", "{ Pool,", "wayfare/workers no longer exports the type PoolOptions"],
  ["a method goes", "  removeLink(link: number): void;", "", "Grid.removeLink is gone"],
  ["an inherited method goes", "  componentOf(place: Place): number;", "", "Graph.componentOf is gone"],
  ["a static method goes", "static fromText(", "static fromString(", "Grid.fromText is gone"],
  ["a method named by a symbol goes", "Pool extends AsyncDisposable", "Pool", "Pool.[Symbol.asyncDispose] is gone"],
  ["a method turns protected", "  removeLink(", "  protected removeLink(", "Grid.removeLink is gone"],
  ["a constructor turns private", "constructor(fields: GridFields)", "private constructor(fields: GridFields)", "new Grid can no longer be called"],
  ["a class turns abstract", "declare class Grid", "declare abstract class Grid", "new Grid can no longer be called"],
  ["an overload goes", '  getColumn(name: "modes"): Uint32Array;', "", "Graph.getColumn() is no longer Uint32Array<ArrayBufferLike>"],
  ["a field turns read-only", "  gCost: number;", "  readonly gCost: number;", "SearchState.gCost is now read-only"],
  ["an option goes", "  turnCost?: number;", "", "Query.turnCost is gone"],
  ["an option of a type without an export goes", "  key?: TableColumn;", "", "NodeTable.key is gone"],
  ["an option of an unnamed type goes", "{ from?: Ends; to?: Ends }", "{ from?: Ends }", "PathRequest.requeue(ends).to is gone"],
  ["an option turns required", "maxCost?:", "maxCost:", "Query.maxCost is now required"],
  ["a required option comes", "interface GridFields extends GridOptions {", "$& depth: number;", "GridFields.depth is new and required"],
  ["a type that goes both in and out needs more", "interface Point {", "$& z: number;", "Point.z is new and required"],
  ["an interface that users implement needs more", "interface QueuePool {", "$& close(): void;", "QueuePool.close is new and required"],
  ["a parameter goes", "b: Place, query?: Query)", "b: Place)", "Grid.lineOfSight(query) is gone"],
  ["a parameter turns required", "step(expansions?:", "step(expansions:", "Search.step requires more arguments"],
  ["a required parameter comes", "smooth(path: Path", "$&, radius: number", "Grid.smooth requires more arguments"],
  ["a method's parameter narrows", "neighbors(place: Place", "neighbors(place: number | Point", "Graph.neighbors(place) no longer accepts string"],
  ["a parameter takes one class less", "toSvg(map: Graph | Grid", "toSvg(map: Graph", "toSvg(map) no longer accepts Grid"],
  ["a parameter takes only some paths", "smooth(path: Path", "$& & { isSmooth: false }", "Grid.smooth(path) no longer accepts Path"],
  ["a list must be mutable", "paths?: readonly Path[]", "paths?: Path[]", "SvgOptions.paths no longer accepts readonly Path[]"],
  ["a list must be an array", "avoidEdges?: ArrayLike<number>", "avoidEdges?: number[]", "Query.avoidEdges no longer accepts ArrayLike<number>"],
  ["a list's items narrow", "cost?: ArrayLike<number | undefined>", "cost?: ArrayLike<number>", "GraphFields.cost[] no longer accepts undefined"],
  ["a tuple's item narrows", "[from: Ends, to: Ends]", "[from: Ends, to: number]", "Pool.findPaths(pairs)[][] no longer accepts string"],
  ["a record's values narrow", "legend?: Readonly<Record<string, number>>", "legend?: Record<string, 1>", "FromTextOptions.legend[string] no longer accepts number"],
  ["a type parameter narrows", "fromMatrix<Value>", "fromMatrix<Value extends number>", "Grid.fromMatrix(rows)[][]'s type parameter no longer accepts unknown"],
  ["an input's union loses a member", ' | "jps"', "", 'Query.algorithm no longer accepts "jps"'],
  ["a result's union loses a member", ' | "over-budget"', "", 'Path.status is no longer "over-budget"'],
  ["a result loses a member", "  readonly partial: boolean;\n  readonly nodes: Int32Array;", "readonly partial: boolean;", "Path.nodes is gone"],
  ["a result loses an optional member", "  closed: boolean;\n  properties?:", "  closed: boolean;\n  tags?:", "Edge.properties is gone"],
  ["a result's member turns optional", "  forward: boolean", "  forward?: boolean", "Step.forward may now be undefined"],
  ["a result may be missing", "pointOf(node: number): Point | undefined", "$& | null", "Graph.pointOf() may now be null"],
  ["a result becomes a union", "get width(): number", "$& | string", "Grid.width may now be string"],
  ["a promise holds something else", "Promise<Float32Array>", "Promise<number[]>", "Pool.matrix()[] is no longer Float32Array<ArrayBufferLike>"],
  ["a callback is given less", "(data: NodeData, key: string)", "(data: NodeData)", "fromNgraph(options).node(key) is gone"],
  ["a callback's argument loses a member", "  reason: string;", "", "SkippedRow.reason is gone"],
  ["a callback may return less", "=> EdgeFields | null", "=> EdgeFields", "fromNgraph(options).edge() no longer accepts null"],
  ["a constant changes", "Obsolete: 4", "Obsolete: 8", "PathFlags.Obsolete is no longer 4"],
  ["a constant loses its value", "NO_PARENT = -1", "NO_PARENT: number", "SearchState.NO_PARENT is no longer -1"],
])("fails when %s", (_, old, now, fault) => {
  expect(compareWithRecord(record, surface, edited(old, now))).toContain(fault);
});

// prettier-ignore
it.each([
  ["a new export", "export { createPool };", "$& export declare function closeAll(): void;"],
  ["a new method", "declare class Grid extends PathMap {", "$& clear(): void;"],
  ["a new private member", "declare class Grid extends PathMap {", "$& private cells;"],
  ["a new overload", "  smooth(path: Path): Point[];", "smooth(points: Point[], radius: number): Point[]; $&"],
  ["a new option", "interface Query {", "$& departure?: number;"],
  ["a new optional parameter", "smooth(path: Path", "$&, radius?: number"],
  ["a new member of a result", "interface Step {", "$& turn: number;"],
  ["a new member of a result that functions also take", "interface Path {", "$& readonly turns: number[];"],
  ["a new algorithm", '"jps"', '$& | "theta"'],
  ["a new status", '"over-budget"', '$& | "cancelled"'],
  ["a new kind of map", "ReadMapOptions): Graph | Grid", "$& | { polygons: number }"],
  ["a new constant", "readonly Obsolete: 4;", "$& readonly Paused: 8;"],
  ["a new argument for a callback", "(progress: number)", "(progress: number, phase: string)"],
  ["a new type parameter with a default", "GeoJsonOptions<Tags = Properties", "$&, More = never"],
  ["a parameter that turns optional", "getCost(x: number, y:", "getCost(x: number, y?:"],
  ["a member of an input that turns optional", "  nodeCount: number;", "  nodeCount?: number;"],
  ["a wider parameter", "nodeOf(key: string", "$& | number"],
  ["a parameter that takes any map", "toSvg(map: Graph | Grid", "toSvg(map: { nodeCount: number }"],
  ["a wider list", "paths?: readonly Path[]", "paths?: Iterable<Path>"],
  ["a result that is never missing", "keyOf(node: number): string | undefined", "keyOf(node: number): string"],
  ["a result where there was none", "removeLink(link: number): void", "removeLink(link: number): boolean"],
  ["a renamed parameter", "removeLink(link:", "removeLink(id:"],
  ["a renamed type that is not exported", "type TableColumn =", "type TableColumn = Column; type Column ="],
])("passes %s", (_, old, now) => {
  expect(compareWithRecord(record, surface, edited(old, now))).toEqual([]);
});

it("fails when an entry goes", () => {
  const { "wayfare/workers": _, ...entries } = surface.entries;
  expect(compareWithRecord(record, { ...surface, entries }, record)).toContain(
    "wayfare/workers no longer exports the value createPool",
  );
});

it("refuses declarations that do not compile", () => {
  expect(() => compareWithRecord(record, surface, edited("interface Step {", "interface Stride {"))).toThrow(
    "Cannot find name 'Step'",
  );
});

it("holds what a later release adds, and never overwrites a record", async () => {
  const dist = edited("interface Query {", "$& departure?: number;");
  const later = join(folderOf({}), "0.2.0");
  await writeRecord(later, { ...surface, offers: { ...surface.offers, "package.json bin": "wayfare wf" } }, dist);
  expect(compareWithRecord(later, surface, record)).toEqual(
    expect.arrayContaining(["Query.departure is gone", "package.json bin no longer has wf"]),
  );
  await expect(writeRecord(later, surface, dist)).rejects.toThrow("a release never changes");
});
