export { countArcs, buildEliminationTree, indexArcs, layOutArcs, listArcs } from "./contract";
export { relaxLowerTriangles, seedArcs } from "./customize";
export { fillMatrixRow, storeLabels } from "./label";
export { copyNeighbors, orderSmallPart, peel, splitPart, takePart } from "./order/dissection";
export { augment, keepCut, startFlow } from "./order/flow";
export { projectCoordinates, projectByHops } from "./order/projection";
export { customizePartially, enqueueEdge } from "./partial";
export { indexTopology } from "./topology";
