export const line = (coordinates, properties = {}) => ({
  type: "Feature",
  properties,
  geometry: { type: "LineString", coordinates },
});
export const collection = (...features) => ({ type: "FeatureCollection", features });

/** Metres in a degree of a great circle. */
export const DEGREE = (6_371_008.8 * Math.PI) / 180;

/** A line along the equator, through these longitudes. */
export const equator = (longitudes, properties) =>
  line(
    longitudes.map((x) => [x, 0]),
    properties,
  );
