export { writeMeshPath } from "./path";
export { runMeshSearch } from "./run";
export { heightAt } from "./surface";
export { labelComponents, markMesh, markPolygon } from "./topology";
export { placeIn, slide, visitAround, walk } from "./walk";
