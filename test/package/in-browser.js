/* global window */
import { Graph, Grid } from "wayfare";
import { journey } from "./journey.js";

window.ask = async () => {
  // All the maps are made before any is asked, so all are alive at once. Map number `cost` has a path of that cost.
  const maps = Array.from({ length: 1000 }, (_, cost) =>
    cost % 2 === 0 ? new Grid({ width: 2, height: 1, costs: [1, cost] }) : Graph.fromEdges([{ from: 0, to: 1, cost }]),
  );
  return { ...(await journey()), rightMaps: maps.filter((map, cost) => map.findPath(0, 1).cost === cost).length };
};
