/** 8 or 4 on square cells. On hexes, which rows (`r`) or columns (`q`) lie half a cell to the right or lower. */
export type Moves = 4 | 8 | "hex-odd-r" | "hex-even-r" | "hex-odd-q" | "hex-even-q";

/** When a diagonal may pass a wall beside it. */
export type Corners = "never" | "one-wall" | "always";

/** Which steps a grid allows. Fixed once it is made. */
export interface GridOptions {
  /** 8 unless set. */
  moves?: Moves;
  /** `"never"` unless set. */
  corners?: Corners;
}

/** What `new Grid` takes. */
export interface GridFields extends GridOptions {
  width: number;
  height: number;
  /** What it costs to enter each cell, row by row; `Infinity` is a wall. All 1 if not given. */
  costs?: ArrayLike<number>;
  /** An id from 0 to 255 for each cell, row by row, for a profile's `terrain`. All 0 if not given. */
  terrain?: ArrayLike<number>;
}

/** The options of `Grid.fromMatrix`. */
export interface FromMatrixOptions<Value> extends GridOptions {
  /** Unless this is given, 0 is open and all else a wall. */
  cost?: (value: Value) => number;
}

/** The options of `Grid.fromText`. */
export interface FromTextOptions extends GridOptions {
  /** The costs of more characters, or other costs for the usual ones. */
  legend?: Readonly<Record<string, number>>;
}

/** The options of `addLink`. */
export interface LinkOptions {
  /**
   * A profile's factor for this terrain id applies to the link's cost. Without it, the link costs everyone the same.
   */
  terrain?: number;
}

/** An area of cells, placed by its top-left one. */
export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}
