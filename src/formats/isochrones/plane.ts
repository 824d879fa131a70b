import { type Lattice, type Space, STEPS_PER_BUFFER } from "./space.js";

function latticeOf(buffer: number): Lattice {
  const step = buffer / STEPS_PER_BUFFER;
  return {
    step,
    straightLength: Infinity,
    bounds: { left: -Infinity, right: Infinity, bottom: -Infinity, top: Infinity },
    vectorOf: ({ x, y }) => [x / step, y / step, 0],
    writeVectors(left, bottom, size, into) {
      for (let row = 0, at = 0; row < size; row++) {
        for (let column = 0; column < size; column++, at += 3) {
          into[at] = left + column;
          into[at + 1] = bottom + row;
        }
      }
    },
    boxesAround: ({ x, y }, radius) => [
      {
        left: Math.ceil(x / step - radius),
        right: Math.floor(x / step + radius),
        bottom: Math.ceil(y / step - radius),
        top: Math.floor(y / step + radius),
      },
    ],
    positionAt: (column, row) => [column * step, row * step],
  };
}

export const PLANE: Space = {
  distance: (from, to) => Math.hypot(to.x - from.x, to.y - from.y),
  between: (from, to, share) => ({ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) }),
  latticeOf,
};
