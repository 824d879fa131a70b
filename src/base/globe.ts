/** The mean radius in metres, which a geographic graph measures by. */
export const EARTH_RADIUS = 6_371_008.8;
/** Radians in a degree. */
export const RADIANS = Math.PI / 180;

/** The direction of a longitude and latitude from the Earth's centre. */
export function unitVectorOf(longitude: number, latitude: number): [number, number, number] {
  const ring = Math.cos(latitude * RADIANS);
  return [ring * Math.cos(longitude * RADIANS), ring * Math.sin(longitude * RADIANS), Math.sin(latitude * RADIANS)];
}

/** The great-circle distance between two longitudes and latitudes, by the haversine formula. */
export function metresBetween(x0: number, y0: number, x1: number, y1: number): number {
  const haversine = (degrees: number): number => Math.sin((degrees * RADIANS) / 2) ** 2;
  const narrowing = Math.cos(y0 * RADIANS) * Math.cos(y1 * RADIANS);
  return 2 * EARTH_RADIUS * Math.asin(Math.min(Math.sqrt(haversine(y1 - y0) + narrowing * haversine(x1 - x0)), 1));
}
