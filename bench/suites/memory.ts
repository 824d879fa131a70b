import { Grid, type Graph } from "wayfare";
import { gridCourse, randomQueries } from "../harness/grids.js";
import { measureMemory, type Probe } from "../harness/memory.js";
import { check, type Course } from "../harness/race.js";
import { readGraph, roadCourse, roadsName } from "../harness/roads.js";
import { advantage, overhead, SKIPPED, type Row } from "../harness/rows.js";
import { baseline, type Settings } from "../harness/suite.js";
import { generateRooms } from "../maps/tiles.js";
import { ngraphOf } from "../sides/ngraph.js";
import { wayfareSide } from "../sides/wayfare.js";

const gridSize = ({ quick }: Settings): number => (quick ? 512 : 1024);

/** Several algorithms run, so that whatever each builds on first use is counted. */
function queried(map: Graph | Grid, course: Course): Graph | Grid {
  for (const algorithm of ["auto", "dijkstra", "astar"] as const) {
    const side = wayfareSide(map, algorithm);
    for (const query of course.queries) check(course, side, query, side.run(query));
  }
  return map;
}

export const wayfareRoads: Probe = (settings) => () => {
  const graph = readGraph(settings);
  return queried(graph, roadCourse(graph, settings, 10));
};

/** The graph alone: ngraph's finders keep more, which is not counted. */
export const ngraphRoads: Probe = (settings) => {
  const graph = readGraph(settings);
  const { network } = roadCourse(graph, settings, 0);
  return () => [ngraphOf(network), graph];
};

export const wayfareGrid: Probe = (settings) => () => {
  const tiles = generateRooms(gridSize(settings), 64);
  return queried(new Grid(tiles), gridCourse("rooms", tiles, randomQueries(tiles, 10)));
};

export default function memory(settings: Settings): Row[] {
  const [roads, grid] = ["wayfareRoads", "wayfareGrid"].map((probe) => measureMemory(import.meta.url, probe, settings));
  const ngraph = baseline(settings, () => measureMemory(import.meta.url, "ngraphRoads", settings)) ?? SKIPPED;
  const size = gridSize(settings);
  const cells = { name: `${size}×${size}`, value: size * size, unit: "cells" };
  return [
    advantage(`${roadsName(settings)}, queried`, roads, { ...ngraph, name: "ngraph.graph" }, { target: 3, aim: 5 }),
    overhead("bytes a cell, queried", grid, cells, { target: 32 }),
  ];
}
