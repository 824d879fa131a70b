// Where a map's cells lie among its objects, for each of Tiled's orientations.
import { show, unsupported } from "../../base/errors.js";
import type { Point, Rectangle } from "../../index.js";
import { type Fields, malformed, numberOf } from "./document.js";
import type { Area } from "./shapes.js";
import { IDENTITY, type Transform } from "./transform.js";

/** Every other row, or column, lies half a cell further on. */
export interface Stagger {
  axis: "x" | "y";
  /** 1 if the odd ones do. */
  parity: number;
  /** Otherwise the cells are diamonds. */
  isHex: boolean;
}

export function staggerOf({ orientation = "orthogonal", staggeraxis, staggerindex }: Fields): Stagger | undefined {
  if (["orthogonal", "isometric", "oblique"].includes(orientation as string)) return undefined;
  if (orientation !== "hexagonal" && orientation !== "staggered") {
    throw unsupported(`The Tiled map has the unknown orientation ${show(orientation)}`);
  }
  // Staggered maps from before Tiled 0.11 have neither field.
  const isHex = orientation === "hexagonal";
  const [axis, index] = isHex ? [staggeraxis, staggerindex] : [staggeraxis ?? "y", staggerindex ?? "odd"];
  if (axis !== "x" && axis !== "y") throw malformed("staggeraxis", '"x" or "y"', axis);
  if (index !== "odd" && index !== "even") throw malformed("staggerindex", '"odd" or "even"', index);
  return { axis, parity: Number(index === "odd"), isHex };
}

/** Positions are in the pixels of objects. Those are the screen's, except in an isometric map, where cells are square. */
export class Layout {
  /** The size of a cell on the screen. */
  readonly width: number;
  readonly height: number;
  /** Takes a distance on the screen to one in the map. */
  readonly fromScreen: Transform = IDENTITY;
  readonly isIsometric: boolean;
  readonly stagger: Stagger | undefined;
  /** The size of a cell in the map, and the distance from one to the next. */
  readonly #size: Point;
  readonly #pitch: Point;

  constructor(map: Fields) {
    [this.width, this.height] = ["tilewidth", "tileheight"].map((name) => {
      if (numberOf(map[name], `the ${name}`) >= 1) return map[name] as number;
      throw malformed(`the ${name}`, "1 or more", map[name]);
    });
    this.isIsometric = map.orientation === "isometric";
    this.#size = { x: this.isIsometric ? this.height : this.width, y: this.height };
    this.#pitch = { ...this.#size };
    if (this.isIsometric) this.fromScreen = [this.height / this.width, -this.height / this.width, 1, 1, 0, 0];
    this.stagger = staggerOf(map);
    if (this.stagger) {
      const side = this.stagger.isHex ? Math.abs(numberOf(map.hexsidelength ?? 0, "the hexsidelength")) : 0;
      this.#pitch[this.stagger.axis] = (this.#size[this.stagger.axis] + side) / 2;
    }
  }

  centreOf(cell: Point): Point {
    const centre = { x: cell.x * this.#pitch.x + this.#size.x / 2, y: cell.y * this.#pitch.y + this.#size.y / 2 };
    const { stagger } = this;
    if (stagger && (cell[stagger.axis] & 1) === stagger.parity) {
      const along = stagger.axis === "x" ? "y" : "x";
      centre[along] += this.#size[along] / 2;
    }
    return centre;
  }

  /** The cells `within` a rectangle whose centres an area may cover. */
  around({ min, max }: Area, within: Rectangle): Rectangle {
    const span = (axis: "x" | "y", length: number): number[] => {
      const first = Math.max(Math.floor(min[axis] / this.#pitch[axis]) - 1, within[axis]);
      const end = Math.min(Math.floor(max[axis] / this.#pitch[axis]) + 1, within[axis] + length);
      return [first, end > first ? end - first : 0];
    };
    const [[x, width], [y, height]] = [span("x", within.width), span("y", within.height)];
    return { x, y, width, height };
  }
}
