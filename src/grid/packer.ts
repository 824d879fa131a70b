// Packs a piece of a grid's route: the first cell, the count of steps, and then runs of equal steps.
//
// A run is the difference in cell id, and its length with a `Coding` in the two low bits.
import { checkWhole } from "../base/checks.js";
import { costOfCells, STEP_SLOTS } from "../kernel/generated/bindings.js";
import { fitPath } from "../kernel/search-memory.js";
import type { ByteReader, ByteWriter } from "../records/bytes.js";
import {
  MAX_VARINT_BYTES,
  readNumber,
  StringReader,
  StringWriter,
  unzigzag,
  writeNumber,
  zigzag,
} from "../records/varint.js";
import type { VarintSink, VarintSource } from "../records/varint.js";
import type { NodeCore } from "../search/core.js";
import { checkBound, type Options } from "../search/query.js";
import { StepSlot, PIECE_STEPS, type StepPacker, Steps, type StepUnpacker } from "../search/steps.js";
import type { GridGeometry } from "./geometry.js";
import type { Layers } from "./layers.js";
import type { LocalLayer } from "./local-layer.js";
import type { GridSpace } from "./space.js";

/** How a run gives the cost, distance and duration of its steps. */
const enum Coding {
  /** Cost and duration are the step's length times the last rate, which is 1 at first. */
  SameRate,
  /** Such a rate follows. */
  NewRate,
  /** Cost, distance and duration follow. */
  Listed,
}

/** Two, and three for each listed number. */
const MAX_VARINTS_OF_RUN = 11;
const COST_SLOTS = [StepSlot.Cost, StepSlot.Distance, StepSlot.Duration];

type PackedGrid = NodeCore<GridSpace> & { readonly layers: Layers; readonly geometry: GridGeometry };

/** The step after the run that starts at `first`. */
function endOfRun(steps: Steps, first: number): number {
  const { nodes, count } = steps;
  const offset = nodes[first + 1] - nodes[first];
  let end = first + 1;
  while (
    end < count &&
    nodes[end + 1] - nodes[end] === offset &&
    steps.get(end, StepSlot.Cost) === steps.get(first, StepSlot.Cost) &&
    steps.get(end, StepSlot.Distance) === steps.get(first, StepSlot.Distance) &&
    steps.get(end, StepSlot.Duration) === steps.get(first, StepSlot.Duration)
  )
    end++;
  return end;
}

/** A cell's own cost is a float32, which the division may miss by a bit. */
function rateOf(cost: number, length: number): number {
  const rate = Math.fround(cost / length);
  return length * rate === cost ? rate : cost / length;
}

function writeSteps(sink: VarintSink, steps: Steps, geometry: GridGeometry): void {
  const { nodes, count } = steps;
  sink.varint(nodes[0]);
  sink.varint(count);
  for (let step = 0, end = 0, lastRate = 1; step < count; step = end) {
    end = endOfRun(steps, step);
    const length = geometry.lengthOfStep(nodes[step], nodes[step + 1]);
    const cost = steps.get(step, StepSlot.Cost);
    const rate = length * lastRate === cost ? lastRate : rateOf(cost, length);
    const isPlain =
      length * rate === cost &&
      steps.get(step, StepSlot.Duration) === cost &&
      steps.get(step, StepSlot.Distance) === length;
    const coding = !isPlain ? Coding.Listed : rate === lastRate ? Coding.SameRate : Coding.NewRate;
    sink.varint(zigzag(nodes[step + 1] - nodes[step]));
    sink.varint(((end - step - 1) << 2) | coding);
    if (coding === Coding.NewRate) writeNumber(sink, (lastRate = rate));
    if (coding === Coding.Listed) for (const slot of COST_SLOTS) writeNumber(sink, steps.get(step, slot));
  }
}

/** Returns how many steps the runs had, which in a damaged save may not be `into.count`. */
function readSteps(source: VarintSource, into: Steps, geometry: GridGeometry): number {
  const { nodes } = into;
  nodes[0] = source.varint();
  into.count = source.varint();
  let step = 0;
  for (let rate = 1; step < Math.min(into.count, PIECE_STEPS);) {
    const offset = unzigzag(source.varint());
    const code = source.varint();
    const isListed = (code & 3) >= Coding.Listed;
    if ((code & 3) === Coding.NewRate) rate = readNumber(source);
    const length = geometry.lengthOfStep(nodes[step], nodes[step] + offset);
    const cost = isListed ? readNumber(source) : length * rate;
    const distance = isListed ? readNumber(source) : length;
    const duration = isListed ? readNumber(source) : cost;
    for (const end = Math.min(step + (code >>> 2), PIECE_STEPS); step <= end; step++) {
      nodes[step + 1] = nodes[step] + offset;
      into.set(step, 1, cost, distance, duration);
    }
  }
  return step;
}

function unpackerOf(geometry: GridGeometry): StepUnpacker {
  return { unpack: (packed, _options, into) => void readSteps(new StringReader(packed), into, geometry) };
}

export class GridPacker implements StepPacker {
  readonly unpacker: StepUnpacker;
  readonly #grid: PackedGrid;
  readonly #writer = new StringWriter(MAX_VARINT_BYTES * (2 + MAX_VARINTS_OF_RUN * PIECE_STEPS));
  #revision = 0;
  #localWork = 0;

  constructor(grid: PackedGrid) {
    this.#grid = grid;
    this.unpacker = unpackerOf(grid.geometry);
  }

  catchUp(options: Options): boolean {
    return this.#grid.layers.catchUp(options);
  }

  /** `undefined` if the agent's own layer is worth bringing up to date, given the local work since the last edit. */
  #localLayerFor({ nodes, count }: Steps, first: number, options: Options): LocalLayer | undefined {
    const { layers, revision } = this.#grid;
    if (revision !== this.#revision) [this.#revision, this.#localWork] = [revision, 0];
    const work = (count - first + 1) * (options.unitSize + 4) ** 2;
    if (layers.staleCountOf(options) <= this.#localWork + work) return undefined;
    this.#localWork += work;
    return layers.along(options, nodes.subarray(first, count + 1));
  }

  /** No edit changes what a turn costs, which is all that a step's cost has beyond its duration. */
  updateCosts(steps: Steps, first: number, options: Options): boolean {
    const { filter, search } = this.#grid.searcher.space;
    const { path } = search;
    const straight = options.turnCost > 0 ? { ...options, turnCost: 0 } : options;
    const local = this.#localLayerFor(steps, first, options);
    const struct = local ? filter.setOn(local, straight) : filter.set(straight);
    fitPath(path, PIECE_STEPS + 1);
    const cells = path.nodes.view;
    for (let i = first; i <= steps.count; i++) cells[i - first] = steps.nodes[i];
    path.length = steps.count - first + 1;
    if (costOfCells(struct, path) === Infinity) return false;
    const now = path.stepCosts.view;
    for (let step = first, slot = 0; step < steps.count; step++, slot += STEP_SLOTS) {
      const [before, duration] = [steps.get(step, StepSlot.Duration), now[slot + StepSlot.Duration]];
      if (duration === before) continue;
      const turn = steps.get(step, StepSlot.Cost) > before ? options.turnCost : 0;
      steps.set(step, 1, duration + turn, now[slot + StepSlot.Distance], duration);
    }
    return true;
  }

  pack(steps: Steps): string {
    writeSteps(this.#writer, steps, this.#grid.geometry);
    return this.#writer.take();
  }

  unpackCostsNow(packed: string, first: number, options: Options, into: Steps): boolean {
    this.unpacker.unpack(packed, options, into);
    return this.updateCosts(into, first, options);
  }

  createWriter(writer: ByteWriter): (packed: string) => void {
    const { geometry } = this.#grid;
    const steps = new Steps();
    return (packed) => {
      readSteps(new StringReader(packed), steps, geometry);
      writeSteps(writer, steps, geometry);
    };
  }

  createReader(reader: ByteReader): () => string {
    const { geometry, places } = this.#grid;
    const steps = new Steps();
    return () => {
      checkWhole(
        readSteps(reader, steps, geometry),
        steps.count,
        Math.min(steps.count, PIECE_STEPS),
        "A count of steps",
      );
      for (let i = 0; i <= steps.count; i++) checkWhole(steps.nodes[i], 0, places.nodeCount - 1, "A path's cell");
      for (let i = 0; i < steps.count * STEP_SLOTS; i++) checkBound(steps.stepCosts[i], "A step's cost");
      return this.pack(steps);
    };
  }
}
