export { readDimacs, type DimacsOptions } from "./dimacs.js";
export type { FileInput } from "./input.js";
export { readMovingAiMap, type MovingAiMapOptions } from "./moving-ai-map.js";
export { readMovingAiScenarios, type MovingAiScenario } from "./moving-ai-scenarios.js";
export { readEdgeTable, type EdgeTableOptions } from "./table/edges.js";
export { readTiledMap, type TiledMapOptions, type TiledTile } from "./tiled/map.js";
