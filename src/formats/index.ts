/** @module wayfare/formats */
export { readDimacs, type DimacsOptions } from "./dimacs.js";
export type { FileInput } from "../base/text/input.js";
export { readMovingAiMap, type MovingAiMapOptions } from "./moving-ai-map.js";
export { readMovingAiScenarios, type MovingAiScenario } from "./moving-ai-scenarios.js";
export { readEdgeTable, type EdgeTableOptions } from "./table/edges.js";
export { readTiledMap, type TiledMapOptions, type TiledTile } from "./tiled/map.js";
export type { AdapterOptions } from "./adapters/convert.js";
export { fromGraphology } from "./adapters/graphology.js";
export { fromNgraph } from "./adapters/ngraph.js";
export { type GeoJsonEdge, type GeoJsonOptions, readGeoJson } from "./geojson/read.js";
export { type GeoJsonField, type GeoJsonPath, toGeoJson } from "./geojson/write.js";
export { type SvgOptions, toSvg } from "./svg/write.js";
export { readMap, type ReadMapOptions } from "./detect.js";
