// Finds the options that each function accepts at run time. The error for an unknown option lists the known ones.
import type * as Crowds from "../../src/crowd/index.js";
import type * as Formats from "../../src/formats/index.js";
import type * as Main from "../../src/index.js";
import type * as Meshes from "../../src/navmesh/index.js";
import type * as Workers from "../../src/workers/index.js";
import type { Lists } from "./names.js";

export type Library = typeof Main & typeof Crowds & typeof Formats & typeof Meshes & typeof Workers;
/** A call that passes `options` on, and is otherwise valid. */
export type Probe = (options: never) => unknown;

/** Add a probe for each new function that takes options. */
export function probesOf(library: Library): Record<string, Probe> {
  const { Crowd, Graph, Grid, NavMesh, PathQueue } = library;
  const grid = Grid.fromText("..");
  const graph = Graph.fromEdges([{ from: 0, to: 1, cost: 1 }]);
  const queue = new PathQueue(grid);
  const crowd = new Crowd(grid);
  const lines = {
    type: "LineString",
    coordinates: [
      [0, 0],
      [1, 1],
    ],
  };
  const table = "from,to\na,b";
  const inPool = async (call: (pool: Workers.Pool) => Promise<unknown>): Promise<unknown> => {
    const pool = await library.createPool(grid, { size: 1 });
    return call(pool).finally(() => pool.close());
  };
  return {
    "new Graph": (options) => new Graph(options),
    "Graph.fromEdges": (options) => Graph.fromEdges([], options),
    "Graph.fromEdges edge": (options) => Graph.fromEdges([options]),
    "Graph.fromEdges node": (options) => Graph.fromEdges([], { nodes: [options] }),
    "Graph.addNode": (options) => graph.addNode(options),
    "Graph.addEdge": (options) => graph.addEdge(options),
    "Graph.setEdge": (options) => graph.setEdge(0, options),
    "Graph.setTurn": (options) => graph.setTurn(0, 0, 1, options),
    "Graph.getTurn": (options) => graph.getTurn(0, 0, options),
    "Graph.snap": (options) =>
      new Graph({ nodeCount: 1, from: [], to: [], x: [0], y: [0] }).snap({ x: 0, y: 0 }, options),
    "Graph.findPath": (options) => graph.findPath(0, 1, options),
    "Graph.findShortestPaths": (options) => graph.findShortestPaths(0, 1, 1, options),
    "Graph.findAlternatives": (options) => graph.findAlternatives(0, 1, options),
    "new Grid": (options) => new Grid(options),
    "Grid.fromMatrix": (options) => Grid.fromMatrix([[0]], options),
    "Grid.fromText": (options) => Grid.fromText(".", options),
    "Grid.setCosts": (options) => grid.setCosts(options, 1),
    "Grid.addLink": (options) => grid.addLink(0, 1, 1, options),
    "Grid.findPath": (options) => grid.findPath(0, 1, options),
    "Grid.findPath end": (options) => grid.findPath([Object.assign({ at: 0, cost: 0 }, options)], 1),
    "Grid.findPath profile": (options) => grid.findPath(0, 1, { profile: options }),
    "Grid.findRoute": (options) => grid.findRoute([0, 1], options),
    "Grid.matrix": (options) => grid.matrix([0], [1], options),
    "Grid.fieldFrom": (options) => grid.fieldFrom(0, options),
    "Grid.fieldTo": (options) => grid.fieldTo(0, options),
    "Grid.isReachable": (options) => grid.isReachable(0, 1, options),
    "Grid.isPrepared": (options) => grid.isPrepared(undefined, options),
    "Grid.prepare": (options) => grid.prepare(options),
    "Grid.prepareAsync": (options) => grid.prepareAsync(options),
    "NavMesh.fromPolygons": (options) => NavMesh.fromPolygons(options),
    "NavMesh.fromTriangles": (options) => NavMesh.fromTriangles(options),
    "NavMesh.fromGrid": (options) => NavMesh.fromGrid(grid, options),
    "NavMesh.findPath": (options) => NavMesh.fromGrid(grid).findPath({ x: 0, y: 0 }, { x: 1, y: 0 }, options),
    "new PathQueue": (options) => new PathQueue(grid, options),
    "PathQueue.fromBytes": (options) => PathQueue.fromBytes(grid, queue.toBytes(), options),
    "PathQueue.toBytes": (options) => queue.toBytes(options),
    "PathQueue.request": (options) => queue.request(0, 1, options),
    "PathQueue.requestField": (options) => queue.requestField("to", 0, options),
    "PathQueue.update": (options) => queue.update(options),
    "PathRequest.requeue": (options) => queue.request(0, 1).requeue(options),
    "FieldRequest.requeue from": (options) => queue.requestField("from", 0).requeue(options),
    "FieldRequest.requeue to": (options) => queue.requestField("to", 0).requeue(options),
    "new Crowd": (options) => new Crowd(grid, options),
    "Crowd.fromBytes": (options) => Crowd.fromBytes(grid, crowd.toBytes(), options),
    "Crowd.add": (options) => crowd.add(0, options),
    "Crowd.add query": (options) => crowd.add(0, { query: options }),
    "Crowd.update": (options) => crowd.update(0, options),
    "new PathInformation": (options) => new library.PathInformation(options),
    "new BinaryReader": (options) => new library.BinaryReader(new Uint8Array(), options),
    "new BinaryWriter": (options) => new library.BinaryWriter(options),
    createPool: (options) => library.createPool(grid, options),
    "Pool.matrix": (options) => inPool((pool) => pool.matrix([0], [1], options)),
    "Pool.fieldFrom": (options) => inPool((pool) => pool.fieldFrom(0, options)),
    "Pool.fieldTo": (options) => inPool((pool) => pool.fieldTo(0, options)),
    readMap: (options) => library.readMap(".", options),
    readDimacs: (options) => library.readDimacs("a 1 2 3", options),
    readMovingAiMap: (options) => library.readMovingAiMap("", options),
    readMovingAiScenarios: (options) => library.readMovingAiScenarios("", options),
    readTiledMap: (options) => library.readTiledMap({}, options),
    readEdgeTable: (options) => library.readEdgeTable(table, options),
    "readEdgeTable nodes": (options) => library.readEdgeTable(table, { nodes: options }),
    readGeoJson: (options) => library.readGeoJson(lines, options),
    "readGeoJson edge": (options) => library.readGeoJson(lines, { edge: () => options }),
    "readGeoJson backward": (options) => library.readGeoJson(lines, { edge: () => ({ backward: options }) }),
    readNavMesh: (options) => library.readNavMesh("", options),
    readOsm: (options) => library.readOsm({ elements: [] }, options),
    fromNgraph: (options) => library.fromNgraph({ forEachNode() {}, forEachLink() {} }, options),
    fromGraphology: (options) =>
      library.fromGraphology({ type: "directed", nodeEntries: () => [], edgeEntries: () => [] }, options),
    toIsochrones: (options) => library.toIsochrones(grid.fieldFrom(0), [1], options),
    toSvg: (options) => library.toSvg(grid, options),
  };
}

export async function optionOffers(probes: Record<string, Probe>): Promise<Lists> {
  const offers: Lists = {};
  for (const [name, probe] of Object.entries(probes)) {
    let outcome = "no error";
    try {
      await probe({ unknownOption: 1 } as never);
    } catch (error) {
      outcome = String(error);
    }
    const known = /"unknownOption"; it takes (.*)$/.exec(outcome)?.[1];
    if (known === undefined) throw new Error(`${name} did not list its options when given an unknown one: ${outcome}`);
    offers[`options of ${name}`] = known.replaceAll(",", "");
  }
  return offers;
}
