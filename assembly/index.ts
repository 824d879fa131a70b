export { componentOf, joinComponents, nodeOfLargest } from "./components";
export {
  appendArcs,
  buildArcs,
  changeFlags,
  fillDefaults,
  labelGraph,
  refreshAllEdges,
  refreshEdge,
} from "./graph/build";
export { distanceOfSpan, spanBetween, spanOf, spanOfDistance, toPositions } from "./graph/geometry";
export { arcCostOf } from "./graph/graph";
export { costOfEdge, durationOfEdge } from "./graph/measure";
export { layOutBitmap } from "./grid/bitmap";
export { buildGrid, directionTo, joinCell, labelGrid, setCell } from "./grid/build";
export { directionOf } from "./grid/directions";
export { extremesSize } from "./grid/extremes";
export { costOfCells } from "./grid/measure";
export { applyRules } from "./grid/rules";
export { costOfLine, isInSight } from "./grid/sight";
export { growTree, indexRows, layOutRows, walkRows } from "./hierarchy/contract";
export { customizeRows, seedArcs } from "./hierarchy/customize";
export { fillRow, storeLabels } from "./hierarchy/label";
export { shareOfCost } from "./hierarchy/potentials";
export { applyNotes, noteEdge } from "./hierarchy/update";
export { linkNodes, orderSmallPart, peel, splitPart, takePart } from "./order/dissection";
export { aimFlow, augment, keepCut } from "./order/flow";
export { placeByCoordinates, placeByHops } from "./order/places";
export { setAim } from "./search/ends";
export { harvest } from "./search/harvest";
export { clearSome, resetStates } from "./search/frontier";
export { copyFlood } from "./search/landmarks";
export { readRow } from "./search/row";
export { runSearch } from "./search/run";
export { heapBase } from "./values";
