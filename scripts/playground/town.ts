// A small town as an OpenStreetMap extract, and where its places lie on the file view's canvas.
//
//   y                                 A unit is 100 m. Crescent is a single edge, with two bends.
//   10   +-------Crescent--------+
//        |                       |
//    6   A->--One Way--->--------B    From Spur, cars may not turn right into Low Road.
//        |           E           |
//        |           | Spur      |
//    0   C--Low Road-D-----------F
//        0           5          10 x
import type { Page } from "playwright-core";
import type { Point } from "wayfare";
import { type Element, toPbf } from "../../bench/maps/osm.js";

const SIDE = 10;
/** The degrees in a unit, at the equator. */
const DEGREES = 100 / 111_195;
const NODES = { A: [0, 6], B: [10, 6], C: [0, 0], D: [5, 0], E: [5, 3], F: [10, 0], P: [0, 10], Q: [10, 10] };
const NAMES = Object.keys(NODES);

const LOW_ROAD = "<img src=x>Low Road";
/** By their nodes. Z is not in the file. */
const WAYS: Record<string, Record<string, string>> = {
  AB: { name: "One Way", oneway: "yes" },
  APQB: { name: "Crescent" },
  AC: { name: "West Street" },
  BF: { name: "East Street" },
  CD: { name: LOW_ROAD },
  DF: { name: LOW_ROAD },
  ED: { name: "Spur" },
  FZ: { name: "Edge Lane" },
  EB: { name: "Gated Lane", access: "<b>maybe" },
};

const nodeIdOf = (name: string): number => NAMES.indexOf(name) + 1 || 99;
const wayIdOf = (nodes: string): number => Object.keys(WAYS).indexOf(nodes) + 1;
const degreesOf = (name: string): number[] => NODES[name as keyof typeof NODES].map((units) => units * DEGREES);
const tagsOf = (nodes: string): Record<string, string> => ({ highway: "residential", maxspeed: "6", ...WAYS[nodes] });

export function townPbf(): Buffer {
  const nodes = NAMES.map((name): Element => {
    const [lon, lat] = degreesOf(name);
    return { type: "node", id: nodeIdOf(name), lon, lat };
  });
  const ways = Object.keys(WAYS).map((way): Element => ({
    type: "way",
    id: wayIdOf(way),
    nodes: [...way].map(nodeIdOf),
    tags: tagsOf(way),
  }));
  const members: Element["members"] = [
    { type: "way", ref: wayIdOf("ED"), role: "from" },
    { type: "node", ref: nodeIdOf("D"), role: "via" },
    { type: "way", ref: wayIdOf("CD"), role: "to" },
  ];
  const tags = { type: "restriction", restriction: "no_right_turn" };
  return toPbf([...nodes, ...ways, { type: "relation", id: 1, members, tags }]);
}

/** The ways that lie wholly in the town. `retag` turns a way's tags into its properties. */
export function townGeoJson(retag = (tags: Record<string, string>): object => tags): string {
  const features = Object.keys(WAYS)
    .filter((way) => !way.includes("Z"))
    .map((way) => ({
      type: "Feature",
      properties: retag(tagsOf(way)),
      geometry: { type: "LineString", coordinates: [...way].map(degreesOf) },
    }));
  return JSON.stringify({ type: "FeatureCollection", features });
}

/** In CSS pixels from the canvas's corner, while the whole town is in view with its margin of 5%. */
export async function pixelOf(page: Page, x: number, y: number): Promise<Point> {
  const { width, height } = (await page.locator("#file-canvas").boundingBox())!;
  const scale = Math.min(width, height) / (1.1 * SIDE);
  return { x: width / 2 + (x - SIDE / 2) * scale, y: height / 2 - (y - SIDE / 2) * scale };
}
