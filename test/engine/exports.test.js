// Exports are kept for good, so this list may only grow.
import { expect, it } from "vitest";
import * as main from "wayfare";
import * as formats from "wayfare/formats";
import * as navmesh from "wayfare/navmesh";
import * as workers from "wayfare/workers";

it.each([
  [
    "wayfare",
    main,
    "BinaryReader BinaryWriter Graph Grid PathFlags PathInformation PathMethod PathQueue SearchState Version WayfareError init",
  ],
  [
    "wayfare/formats",
    formats,
    "directionsOf fromGraphology fromNgraph readDimacs readEdgeTable readGeoJson readMap readMovingAiMap readMovingAiScenarios readNavMesh readOsm readTiledMap toGeoJson toIsochrones toSvg",
  ],
  ["wayfare/navmesh", navmesh, "NavMesh"],
  ["wayfare/workers", workers, "createPool"],
])("%s exports these and nothing else", (_, entry, names) => {
  expect(Object.keys(entry).sort()).toEqual(names.split(" "));
});
