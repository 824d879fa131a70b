// Points and straight lines on a graph model's plane or globe. On the globe a line is the shorter arc of a great circle.
const EARTH_RADIUS = 6_371_008.8;
const RADIANS = Math.PI / 180;

export const at = (x, y) => ({ x, y });

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const lengthOf = (a) => Math.sqrt(dot(a, a));
const angleBetween = (a, b) => Math.atan2(lengthOf(cross(a, b)), dot(a, b));

function vectorOf({ x, y }) {
  const ring = Math.cos(y * RADIANS);
  return [ring * Math.cos(x * RADIANS), ring * Math.sin(x * RADIANS), Math.sin(y * RADIANS)];
}

export function gapBetween({ geographic }, a, b) {
  return geographic ? EARTH_RADIUS * angleBetween(vectorOf(a), vectorOf(b)) : Math.hypot(b.x - a.x, b.y - a.y);
}

function segment(a, b) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  return {
    length: Math.hypot(dx, dy),
    pointAt: (along) => at(a.x + along * dx, a.y + along * dy),
    project: ({ x, y }) => ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy),
  };
}

function arc(a, b) {
  const [start, end] = [vectorOf(a), vectorOf(b)];
  const angle = angleBetween(start, end);
  const chord = end.map((value, axis) => value - start[axis]);
  const across = cross(cross(start, chord), start);
  const tangent = across.map((value) => value / lengthOf(across) || 0);
  return {
    length: angle * EARTH_RADIUS,
    pointAt(along) {
      const [x, y, z] = start.map((value, i) => value * Math.cos(along * angle) + tangent[i] * Math.sin(along * angle));
      return at(Math.atan2(y, x) / RADIANS, Math.atan2(z, Math.hypot(x, y)) / RADIANS);
    },
    project: (point) => Math.atan2(dot(vectorOf(point), tangent), dot(vectorOf(point), start)) / angle,
  };
}

/**
 * An edge as a line, on which `along` runs from 0 at its `from` end to 1. `nearest` gives the `{ along, gap }` that is
 * nearest to a point, of the whole edge or of the part between two values of `along`.
 */
export function lineOf(model, edge) {
  const { from, to } = model.edges[edge];
  const line = (model.geographic ? arc : segment)(model.pointOf(from), model.pointOf(to));
  const nearest = (point, first = 0, last = 1) => {
    const foot = line.project(point);
    return [first, last, ...((foot - first) * (foot - last) < 0 ? [foot] : [])]
      .map((along) => ({ along, gap: gapBetween(model, line.pointAt(along), point) }))
      .reduce((best, other) => (other.gap < best.gap ? other : best));
  };
  return { ...line, nearest };
}

/** Points this near to each other count as one. */
export const toleranceOf = ({ geographic }) => (geographic ? 1e-6 : 1e-10);
