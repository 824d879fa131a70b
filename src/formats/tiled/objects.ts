// Paints an object layer: each object that is a wall, or has a cost, on the cells whose centres it covers.
import { checkAmount } from "../../base/checks.js";
import { show } from "../../base/errors.js";
import { andMore, type Remedy } from "../../base/warnings.js";
import type { Canvas } from "./canvas.js";
import { ID_BITS } from "./data.js";
import { classOf, type Fields, listOf, propertiesOf, wholeOf } from "./document.js";
import type { Layer } from "./layers.js";
import { areasOfObject, areasOfTileObject } from "./placement.js";
import { isNamedForWalls, OWN_RULE } from "./rules.js";
import { shapeOf } from "./shapes.js";
import { PLAIN_TILE, type Tile } from "./tilesets.js";

/** Why an object that may be meant as a wall is none. */
const LEFT_OUT = {
  byCost: {
    problem: "is left out, since the cost given is for tiles alone",
    option: "layers",
    advice: "to have cost called for objects, list their layer in layers, beside the others to read",
  },
  template: { problem: "has its shape in a template, so it is left out", advice: "detach it from the template" },
  shaped: { problem: "is a tile with collision shapes, but no wall", ...OWN_RULE },
  priced: { problem: "has a cost, which is not read", advice: "paint its area with tiles that have that cost" },
  small: { problem: "covers no cell's centre, so it is left out", advice: "draw it as an area over the cells" },
} satisfies Record<string, Remedy & { problem: string }>;

type Reason = keyof typeof LEFT_OUT;

/** `isChosen` if the caller has asked for its objects. Returns whether it made a wall. */
export function paintObjects(canvas: Canvas, layer: Layer, isChosen: boolean): boolean {
  const painter = new ObjectPainter(canvas, layer, isChosen);
  listOf(layer.fields.objects, `the objects of layer ${show(layer.name)}`).forEach((object) => painter.paint(object));
  painter.report();
  return painter.hasWalls;
}

/** All that an object is called, which may show that it is meant as a wall. */
function namesOf({ name, template }: Fields, className: string): Fields {
  return {
    class: className,
    name,
    template: typeof template === "string" && /([^\\/]*)\.\w+$/.exec(template.slice(-255))?.[1],
  };
}

class ObjectPainter {
  hasWalls = false;
  readonly #canvas: Canvas;
  readonly #layer: Layer;
  readonly #isChosen: boolean;
  #isWallByName = false;
  readonly #leftOut = new Map<Reason, string[]>();

  constructor(canvas: Canvas, layer: Layer, isChosen: boolean) {
    this.#canvas = canvas;
    this.#layer = layer;
    this.#isChosen = isChosen;
  }

  paint(object: Fields): void {
    const [canvas, layer] = [this.#canvas, this.#layer];
    const where = `object ${object.id === undefined ? "" : `${show(object.id)} `}in layer ${show(layer.name)}`;
    const gid = wholeOf(object.gid ?? 0, 0, `the gid of ${where}`, 2 ** 32 - 1);
    const id = gid & ID_BITS;
    const { cost: costOf } = canvas.options;
    const tile = id === 0 || (costOf && !this.#isChosen) ? undefined : canvas.tilesets.find(id);
    if (id !== 0 && !tile && !costOf)
      canvas.reportMissing(id, "the objects that are its tiles have no properties or shapes");

    const own = propertiesOf(object.properties, where);
    const className = classOf(object) || (tile?.class ?? "");
    const properties = { ...layer.properties, ...tile?.properties, ...own };
    const given =
      costOf && this.#isChosen
        ? costOf({ id, layer: layer.name, properties, class: className, shapes: [shapeOf(object, where)] })
        : this.#byDefault([own, tile?.properties ?? {}, layer.properties], namesOf(object, className), tile, where);
    if (costOf && !this.#isChosen) {
      if (given === Infinity || canvas.options.layers) this.#leaveOut("byCost", where);
    } else if (costOf || given !== undefined) {
      this.#fill(object, tile, gid, checkAmount(given, `The cost of ${where}`), where);
    }
  }

  /** `undefined` for an object that is no obstacle, as most are. */
  #byDefault(owners: Fields[], names: Fields, tile: Tile | undefined, where: string): unknown {
    const { rules, options } = this.#canvas;
    const collides = rules.collides(owners, where);
    if (collides) return Infinity;
    const cost = rules.cost(owners, where);
    if (this.#isChosen || isNamedForWalls(this.#layer)) {
      if (cost !== undefined || collides === false) return cost;
      this.#isWallByName = !this.#isChosen && !options.cost;
      return Infinity;
    }
    if (options.cost) return undefined;
    // Among a game's own objects, a cost is as likely to be a price.
    if (typeof cost === "number" && !tile) this.#leaveOut("priced", where);
    if (collides === undefined && tile?.solids.length) this.#leaveOut("shaped", where);
    else if (collides === undefined) rules.doubt(owners, names, where);
    return undefined;
  }

  #fill(object: Fields, tile: Tile | undefined, gid: number, cost: number, where: string): void {
    const canvas = this.#canvas;
    if (object.template !== undefined) return this.#leaveOut("template", where);
    const [shape, { offset }] = [shapeOf(object, where), this.#layer];
    const areas = gid
      ? areasOfTileObject(tile ?? PLAIN_TILE, gid, shape, offset, canvas.layout)
      : areasOfObject(shape, offset, canvas.layout);
    let isSeen = false;
    for (const { x, y } of canvas.cellsUnder(areas)) {
      canvas.raise(canvas.indexOf(x, y), cost);
      isSeen = true;
    }
    if (!isSeen && cost !== 1) this.#leaveOut("small", where);
    this.hasWalls ||= isSeen && cost === Infinity;
  }

  #leaveOut(reason: Reason, where: string): void {
    if (!this.#leftOut.has(reason)) this.#leftOut.set(reason, []);
    this.#leftOut.get(reason)!.push(where);
  }

  report(): void {
    const { warn } = this.#canvas;
    if (this.#isWallByName) {
      const problem = `In the Tiled map, the objects of layer ${show(this.#layer.name)} are taken as walls, by its name`;
      warn("guessed-walls", problem, { advice: "set collides on the layer to true or false" });
    }
    for (const [reason, places] of this.#leftOut) {
      const { problem, ...remedy } = LEFT_OUT[reason];
      warn("ignored-shapes", `In the Tiled map, ${places[0]}${andMore(places.length)} ${problem}`, remedy);
    }
  }
}
