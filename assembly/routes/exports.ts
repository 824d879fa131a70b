export { listCostlyArcs } from "./costly-arcs";
export { boundOfPausedSpur, boundOfSpur, radiusOfTree, runSpurSearch } from "./spur";
export { addPivot, addSideRoads, listViaNodes, markTried, nextViaNode, startViaSearch } from "./via";
