/* global window */
import { Graph, Grid } from "wayfare";
import { readDimacs } from "wayfare/formats";

// All the maps are made before any is asked, so all are alive at once. Map number `cost` has a path of that cost.
const maps = Array.from({ length: 1000 }, (_, cost) =>
  cost % 2 === 0 ? new Grid({ width: 2, height: 1, costs: [1, cost] }) : Graph.fromEdges([{ from: 0, to: 1, cost }]),
);

window.answers = {
  grid: Grid.fromText("..#..\n.....", { moves: 4 }).findPath({ x: 0, y: 0 }, { x: 4, y: 0 }).cost,
  keys: readDimacs("a 1 2 3\na 2 3 4\na 1 3 9").findPath("1", "3").keys,
  rightMaps: maps.filter((map, cost) => map.findPath(0, 1).cost === cost).length,
};
