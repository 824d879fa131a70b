import type { Side } from "../harness/race.js";
import type { Tiles } from "../maps/tiles.js";
import { loadAlone } from "./load.js";

/** The part of l1-path-finder in use; it ships no types. */
interface Planner {
  search(fromX: number, fromY: number, toX: number, toY: number, corners: number[]): number;
}

const ndarray = loadAlone<(data: Uint8Array, shape: number[], stride: number[]) => object>("ndarray");
const createPlanner = loadAlone<(walls: object) => Planner>("l1-path-finder");

/** The peer's input, indexed by x and then y. */
export function wallsOf({ width, height, costs }: Tiles): object {
  return ndarray(
    Uint8Array.from(costs, (cost) => Number(cost === Infinity)),
    [width, height],
    [1, width],
  );
}

/** Making the side is the peer's preparation. It answers with corners alone; the cells between are filled in untimed. */
export function l1Side(walls: object, width: number): Side<number[]> {
  const planner = createPlanner(walls);
  return {
    name: "l1-path-finder",
    peer: true,
    run({ from, to }) {
      const corners: number[] = [];
      planner.search(from % width, (from / width) | 0, to % width, (to / width) | 0, corners);
      return corners;
    },
    read(corners) {
      let [x, y] = corners;
      const nodes = corners.length > 0 ? [y * width + x] : [];
      for (let i = 2; i < corners.length; i += 2) {
        while (x !== corners[i] || y !== corners[i + 1]) {
          if (x !== corners[i]) x += Math.sign(corners[i] - x);
          else y += Math.sign(corners[i + 1] - y);
          nodes.push(y * width + x);
        }
      }
      return { nodes };
    },
  };
}
