import { expect, it } from "vitest";
import { readGeoJson } from "wayfare/formats";
import { readWarned, warning } from "./warnings.js";

const RING = [
  [0, 0],
  [0.01, 0],
  [0, 0.01],
  [0, 0],
];
const feature = (properties, type = "LineString") => ({
  type: "Feature",
  properties,
  geometry: { type, coordinates: type === "Polygon" ? [RING] : RING },
});
const road = (tags) => feature({ highway: "primary", ...tags });
const CAR = { travel: "car" };

it.each([
  [[road({ oneway: "yes", access: "yes", maxspeed: "50" }), feature({ waterway: "river" })], CAR, []],
  [[road({ oneway: "no" }), feature({ building: "yes" }, "Polygon")], {}, []],
  [[road({ oneway: "yes" })], { edge: () => undefined }, []],
  [
    [road({ oneway: "yes" }), road({ oneway: "-1" })],
    {},
    [warning("direction", /feature 0 \(and 1 more\).*two-way/, "travel")],
  ],
  [[road({ oneway: "F" })], CAR, [warning("ignored-value", /oneway "f".*closed/, "allow")]],
  [[road({ access: "friends" })], CAR, [warning("ignored-value", /access "friends".*closed/, "allow")]],
  [[road({ maxspeed: "signals" })], CAR, [warning("ignored-value", /maxspeed "signals"/, "edge")]],
  [[road(), road({ highway: "trail" })], CAR, [warning("ignored-value", /feature 1.*"trail".*left out/, "allow")]],
  [[feature({ name: "Long Lane" })], CAR, [warning("missing-value", /no highway tag/, "allow")]],
  [[feature({ highway: "primary", junction: "roundabout" }, "Polygon")], CAR, [warning("direction", /turn round/)]],
  [
    [road(), feature({ highway: "pedestrian" }, "Polygon")],
    {},
    [warning("ignored-shapes", /feature 1.*polygon/, "travel")],
  ],
  [[feature({}, "Polygon")], {}, [warning("ignored-shapes", /no lines/)]],
])("warns of what it cannot read in GeoJSON %#", (features, options, expected) => {
  expect(readWarned(readGeoJson, { type: "FeatureCollection", features }, options).warnings).toEqual(expected);
});
