// Arbitrary grid models.
import fc from "fast-check";
import { GridModel } from "./grid-model.js";
import { randomFrom, seeds } from "./property.js";

/** Every way to move on square cells. */
export const MOVEMENTS = [4, 8].flatMap((moves) =>
  ["never", "one-wall", "always"].map((corners) => ({ moves, corners })),
);

export const HEXES = ["hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"].map((moves) => ({ moves }));

const between = (min, max) => fc.noBias(fc.integer({ min, max }));
/** Jumps scan words of bits, so sides lie around the multiples of 56 and 64. */
const longSide = fc.oneof(between(54, 67), between(110, 131), between(166, 200));

export const SIZES = {
  small: fc.tuple(fc.integer({ min: 1, max: 14 }), fc.integer({ min: 1, max: 14 })),
  wide: fc.tuple(longSide, between(1, 9)),
  tall: fc.tuple(between(1, 9), longSide),
  large: fc.tuple(between(60, 140), between(60, 140)),
};

/** The costs that a grid's open cells are drawn from. */
export const EQUAL_COSTS = fc.constantFrom([1], [1], [3], [0.1], [1234.5]);
export const MIXED_COSTS = fc.constantFrom([1, 2, 9], [1, 1, 1, 1, 0.1], [0, 1, 5], [0.3, 1.7, 2.9], [1, 1, 1e5], [0]);

/** Grids with scattered walls and a few straight ones, which make the long detours. */
export function grids({
  size = SIZES.small,
  palette = EQUAL_COSTS,
  movement = fc.constantFrom(...MOVEMENTS),
  density = fc.constantFrom(0, 0.003, 0.02, 0.1, 0.25, 0.4),
} = {}) {
  return fc
    .record({ size, palette, movement, density, barCount: fc.nat(6), seed: seeds })
    .map(({ size: [width, height], palette, movement, density, barCount, seed }) => {
      const random = randomFrom(seed);
      const below = (count) => Math.floor(random() * count);
      const costs = Array.from({ length: width * height }, () =>
        random() < density ? Infinity : palette[below(palette.length)],
      );
      for (let bar = 0; bar < barCount; bar++) {
        const [dx, dy] = [below(2), below(3) - 1];
        let [x, y, left] = [below(width), below(height), below(dy === 0 ? width : height)];
        for (; left > 0 && x < width && y >= 0 && y < height; x += dx, y += dy, left--) costs[y * width + x] = Infinity;
      }
      return new GridModel({ width, height, costs, ...movement });
    });
}

export const anyGrid = grids({ palette: fc.oneof(EQUAL_COSTS, MIXED_COSTS) });
