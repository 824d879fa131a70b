export { layOutBitmap } from "./bitmap";
export { buildGrid, directionTo, findGridComponents, joinCell, setCell } from "./build";
export { directionOf } from "./directions";
export { extremesSize } from "./extremes";
export { resetFilter } from "./filter";
export { costOfCells } from "./path";
export { copyGridTree, readGridRow, runGridSearch } from "./run";
export { costOfLine, isInSight } from "./sight";
