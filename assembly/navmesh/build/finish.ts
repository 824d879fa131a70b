// Turns a soup that has been joined into polygons and their surface.
import { Surface } from "../surface";
import { Merger, Polygons } from "./merge";
import { Soup } from "./soup";

/** Returns the height of all its corners, or NaN if they differ. */
export function listTriangles(soup: Soup, polygons: Polygons): f64 {
  let level = soup.at(0).height;
  for (let corner = 0; corner < soup.cornerCount; corner++) {
    polygons.points[2 * corner] = soup.at(corner).x;
    polygons.points[2 * corner + 1] = soup.at(corner).y;
    polygons.twins[corner] = soup.twins[corner];
    if (soup.at(corner).height != level) level = NaN;
  }
  for (let triangle = 0; triangle <= polygons.count; triangle++) polygons.starts[triangle] = 3 * triangle;
  return level;
}

/** Sorts the triangles by the polygons that they have been merged into. */
export function writeSurface(soup: Soup, merger: Merger, surface: Surface): void {
  const starts = surface.starts;
  starts.fillBytes(0, merger.merged.count + 1);
  for (let triangle = 0; triangle < merger.given.count; triangle++) starts[merger.wholeOf[triangle]] += 1;
  for (let polygon = 1; polygon <= merger.merged.count; polygon++) starts[polygon] += starts[polygon - 1];
  for (let triangle = merger.given.count - 1; triangle >= 0; triangle--) {
    const whole = merger.wholeOf[triangle];
    starts[whole] -= 1;
    const values = surface.triangle(starts[whole]);
    for (let i = 0; i < 3; i++) {
      values[3 * i] = soup.at(3 * triangle + i).x;
      values[3 * i + 1] = soup.at(3 * triangle + i).y;
      values[3 * i + 2] = soup.at(3 * triangle + i).height;
    }
  }
}
