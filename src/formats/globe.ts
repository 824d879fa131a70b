/** The mean radius in metres, which a geographic graph measures by. */
export const EARTH_RADIUS = 6_371_008.8;
/** Radians in a degree. */
export const RADIANS = Math.PI / 180;

/** The direction of a longitude and latitude from the Earth's centre. */
export function unitVectorOf(longitude: number, latitude: number): [number, number, number] {
  const ring = Math.cos(latitude * RADIANS);
  return [ring * Math.cos(longitude * RADIANS), ring * Math.sin(longitude * RADIANS), Math.sin(latitude * RADIANS)];
}
