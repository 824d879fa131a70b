// Puts a grid's parts together.
import { crc32 } from "../records/crc.js";
import { NodeCore, type Reach, type SavedForm } from "../search/core.js";
import type { Elements } from "../search/edit.js";
import type { Engine } from "../search/space.js";
import type { FieldLine } from "../search/types.js";
import { GridConnectivity } from "./connectivity.js";
import { GridElements } from "./elements.js";
import { GridGeometry } from "./geometry.js";
import { HeuristicScales } from "./heuristic.js";
import { Layers } from "./layers.js";
import { legFinderOf } from "./legs.js";
import { hasStages, nearestFirst } from "./nearest-first.js";
import { GridPacker } from "./packer.js";
import { GridPlaces } from "./places.js";
import { type GridPlan, planOnGrid } from "./plan.js";
import { GridPreparation } from "./preparation.js";
import { MOVES } from "./shape.js";
import { GridSpace } from "./space.js";
import type { GridStore } from "./store.js";
import { writeGrid } from "./write.js";

function savedFormOf(store: GridStore): SavedForm {
  const { width, height, moves } = store.shape;
  return {
    kind: "grid",
    write: (writer, use) => writeGrid(writer, store, use === "checksum"),
    fingerprint: () => crc32(Int32Array.of(width, height, MOVES.indexOf(moves))),
    fingerprinted: "size or moves",
  };
}

export class GridCore extends NodeCore<GridSpace> {
  readonly store: GridStore;
  readonly layers: Layers;
  readonly places: GridPlaces;
  readonly engine: Engine<GridSpace>;
  readonly elements: Elements;
  readonly geometry: GridGeometry;
  readonly surface = "grid";
  readonly preparation: GridPreparation;
  readonly saved: SavedForm;

  constructor(store: GridStore) {
    super(store.arena);
    this.store = store;
    const layers = (this.layers = new Layers(store));
    const scales = new HeuristicScales(store);
    this.places = new GridPlaces(store, layers);
    this.geometry = new GridGeometry(store.shape);
    this.elements = new GridElements(store);
    this.preparation = new GridPreparation(this);
    this.saved = savedFormOf(store);
    this.engine = {
      connectivity: new GridConnectivity(layers),
      plan: (query, watched) => planOnGrid(this, query, watched),
      stagesOf: (query) =>
        hasStages(query) ? nearestFirst(store, query, scales.least(query.options.profile)) : undefined,
      catchUp: ({ options }, plan?: GridPlan) =>
        layers.catchUp(options) &&
        this.preparation.catchUpLandmarks(options.profile) &&
        (plan?.prepared?.clusters?.catchUp() ?? true),
      createSpace: (arena) => new GridSpace(arena, store, layers, scales),
      findLegs: legFinderOf(store.shape.moves, () => this.searcher.space),
    };
  }

  createPacker(): GridPacker {
    return new GridPacker(this);
  }

  /** The step to each cell. */
  linesOf({ nodes, costAt, next }: Reach): FieldLine[] {
    const { geometry } = this;
    return Array.from(
      nodes.filter((cell) => next(cell) >= 0),
      (cell) => {
        const before = next(cell);
        return {
          edge: -1,
          from: geometry.pointOf(before),
          to: geometry.pointOf(cell),
          fromCost: Math.fround(costAt(before)),
          toCost: Math.fround(costAt(cell)),
        };
      },
    );
  }
}
