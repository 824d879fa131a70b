/** @module wayfare/formats */
export { readDimacs, type DimacsOptions } from "./dimacs.js";
export type { FileInput, ReaderOptions } from "../base/text/file.js";
export type { ReaderWarning, WarningCode } from "../base/warnings.js";
export { readMovingAiMap, type MovingAiMapOptions } from "./moving-ai-map.js";
export { readMovingAiScenarios, type MovingAiScenario } from "./moving-ai-scenarios.js";
export { readEdgeTable } from "./table/edges.js";
export type { EdgeTableOptions } from "./table/options.js";
export { readTiledMap } from "./tiled/map.js";
export type { TiledShape } from "./tiled/shapes.js";
export type { TiledMapOptions, TiledTile } from "./tiled/types.js";
export type { AdapterOptions } from "./adapters/convert.js";
export { fromGraphology } from "./adapters/graphology.js";
export { fromNgraph } from "./adapters/ngraph.js";
export { type GeoJsonEdge, type GeoJsonOptions, readGeoJson } from "./geojson/read.js";
export { type GeoJsonField, type GeoJsonPath, toGeoJson } from "./geojson/write.js";
export { type GeoJsonIsochrones, type IsochroneOptions, toIsochrones } from "./isochrones/write.js";
export { type SvgOptions, toSvg } from "./svg/write.js";
export { readMap, type ReadMapOptions } from "./detect.js";
