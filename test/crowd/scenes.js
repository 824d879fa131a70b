// Seeded scenes for avoidance, and a referee that plays them.
import { Grid } from "wayfare";
import { Crowd } from "wayfare/crowd";
import { NavMesh } from "wayfare/navmesh";
import { seededRandom } from "../../bench/maps/random.ts";

function gridOf(width, height, isWall = () => false) {
  const costs = Float32Array.from({ length: width * height }, (_, cell) =>
    isWall(cell % width, Math.floor(cell / width)) ? Infinity : 1,
  );
  return new Grid({ width, height, costs });
}

/** The cells of a rectangle, in rows. */
const block = (left, top, width, height) =>
  Array.from({ length: width * height }, (_, i) => ({ x: left + (i % width), y: top + Math.floor(i / width) }));

const tripsOf = (starts, goalOf) => starts.map((from) => ({ from, to: goalOf(from) }));

/** Two groups swap sides through an opening in a wall. */
function gap(width, thickness, side = 6) {
  const isWall = (x, y) => x >= 20 && x < 20 + thickness && (y < 15 || y >= 15 + width);
  const across = 39 + thickness;
  const starts = [...block(6, 12, side, side), ...block(across - 5 - side, 12, side, side)];
  return { grid: gridOf(across + 1, 32, isWall), trips: tripsOf(starts, ({ x, y }) => ({ x: across - x, y })) };
}

export const SCENES = {
  circle(count = 100) {
    const radius = Math.ceil(count / 4);
    const starts = Array.from({ length: count }, (_, i) => {
      const [x, y] = [Math.cos, Math.sin].map(
        (part) => Math.round(radius * part((2 * Math.PI * i) / count)) + radius + 5,
      );
      return { x, y };
    });
    const side = 2 * radius + 10;
    return { grid: gridOf(side + 1, side + 1), trips: tripsOf(starts, ({ x, y }) => ({ x: side - x, y: side - y })) };
  },
  streams: () => ({
    grid: gridOf(60, 60),
    trips: [
      ...tripsOf(block(3, 26, 12, 8), ({ x, y }) => ({ x: x + 42, y })),
      ...tripsOf(block(26, 3, 8, 12), ({ x, y }) => ({ x, y: y + 42 })),
    ],
  }),
  gap: (width = 3, side = 6) => gap(width, 1, side),
  corridor: (width = 2, side = 5) => gap(width, 8, side),
  /** Some leave a blind alley while others walk in to where those stood. */
  deadEnd(width = 3) {
    const isWall = (x, y) => x >= 20 && (y < 12 || y >= 12 + width);
    const [inside, outside] = [block(28, 12, 6, width), block(8, 12, 6, width)];
    const trips = [
      ...tripsOf(inside, ({ x, y }) => ({ x: x - 24, y })),
      ...tripsOf(outside, ({ x, y }) => ({ x: x + 20, y })),
    ];
    return { grid: gridOf(34, 28, isWall), trips };
  },
  /** All go to one spot, round a wall. */
  gathering(goal = { x: 45, y: 20 }) {
    const isWall = (x, y) => x === 25 && y > 6 && y < 34;
    return { grid: gridOf(56, 41, isWall), trips: tripsOf(block(3, 14, 12, 12), () => goal) };
  },
  /** Some walk through many who stand. */
  bystanders: () => ({
    grid: gridOf(40, 8),
    trips: [
      ...tripsOf(block(2, 2, 3, 4), ({ x, y }) => ({ x: x + 33, y })),
      ...block(14, 0, 8, 8).map((from) => ({ from })),
    ],
  }),
  /** Everyone has a goal of their own among scattered walls. */
  scatter(share = 0.2) {
    const random = seededRandom(5);
    const grid = gridOf(40, 40, (x, y) => random() < share && (x !== 20 || y !== 20));
    const cells = Array.from(grid.fieldFrom({ x: 20, y: 20 }).nodes, (cell) => [random(), grid.pointOf(cell)]);
    const spots = cells.sort((a, b) => a[0] - b[0]).map(([, point]) => point);
    return { grid, trips: spots.slice(0, 150).map((from, i) => ({ from, to: spots[150 + i] })) };
  },
};

/** The deepest overlap of any two, as a share of the sum of their radii. */
function overlapOf(positions, radii) {
  let deepest = 0;
  for (let a = 0; a < radii.length; a++) {
    for (let b = 0; b < a; b++) {
      const [dx, dy] = [positions[2 * a] - positions[2 * b], positions[2 * a + 1] - positions[2 * b + 1]];
      const sum = radii[a] + radii[b];
      if (dx * dx + dy * dy < sum * sum) deepest = Math.max(deepest, 1 - Math.hypot(dx, dy) / sum);
    }
  }
  return deepest;
}

/** Plays a scene until all have arrived, or the time is up. Speeds and radii vary by up to `spread` each way. */
export function play(
  { grid, trips },
  { onMesh, seed = 1, radius = 0.4, spread = 0.1, step = 1 / 30, limit = 240, watch },
) {
  const random = seededRandom(seed);
  const varied = (value) => value * (1 + spread * (2 * random() - 1));
  const map = onMesh ? NavMesh.fromGrid(grid, { radius: Math.min(radius, 0.4) }) : grid;
  const crowd = new Crowd(map, { avoidance: true });
  const radii = trips.map(() => varied(radius));
  trips.forEach(({ from, to }, id) => {
    crowd.add(from, { radius: radii[id], speed: varied(2) });
    if (to) crowd.goTo(id, to);
  });
  const sentCount = trips.filter(({ to }) => to).length;
  const outcome = { map, crowd, sentCount, arrivedCount: 0, seconds: 0, overlap: 0, inWalls: 0, farthest: 0 };
  for (; outcome.arrivedCount < sentCount && outcome.seconds < limit; outcome.seconds += step) {
    crowd.update(step);
    const { positions } = crowd;
    for (const id of crowd.arrived) {
      outcome.arrivedCount++;
      const { x, y } = trips[id].to;
      outcome.farthest = Math.max(outcome.farthest, Math.hypot(positions[2 * id] - x, positions[2 * id + 1] - y));
    }
    outcome.overlap = Math.max(outcome.overlap, overlapOf(positions, radii));
    for (let id = 0; id < trips.length; id++)
      if (grid.getCost(Math.round(positions[2 * id]) + 0, Math.round(positions[2 * id + 1]) + 0) === Infinity)
        outcome.inWalls++;
    watch?.(outcome);
  }
  return outcome;
}
