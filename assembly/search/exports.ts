export { clearSome } from "./frontier";
export { copyLandmarkCosts } from "./landmarks";
export { heapBase } from "./values";
