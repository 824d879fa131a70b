// Puts a graph's parts together.
import * as kernel from "../kernel/generated/bindings.js";
import { crc32 } from "../records/crc.js";
import type { Surface } from "../records/field-facts.js";
import { NodeCore, type Reach, type SavedForm } from "../search/core.js";
import type { Elements } from "../search/edit.js";
import { hasPoints } from "../search/query.js";
import type { Engine } from "../search/space.js";
import type { FieldLine } from "../search/types.js";
import { GraphElements } from "./elements.js";
import { HeuristicScales } from "./heuristic.js";
import { matrixByHierarchy, type MatrixRequest } from "./hierarchy/matrix.js";
import { Itineraries } from "./itineraries.js";
import { joinEdges, legFinderOf } from "./legs.js";
import { linesOf } from "./lines.js";
import type { NodeTable } from "./node-table.js";
import { GraphPacker } from "./packer.js";
import { GraphPlaces } from "./places.js";
import { type GraphPlan, planOnGraph, usesStraightLine } from "./plan.js";
import { Snapper } from "./snap.js";
import { GraphSpace } from "./space.js";
import type { GraphStore } from "./store.js";
import { turnLegFinderOf } from "./turns/legs.js";
import { TurnPreparation } from "./turns/preparation.js";
import { writeGraph } from "./saved/write.js";

function savedFormOf(store: GraphStore): SavedForm {
  const { from, directed } = store.graph;
  return {
    kind: "graph",
    write: (writer, use) => writeGraph(writer, store, use === "save"),
    fingerprint: (count) => crc32(store.headsThen(count), crc32(from.view.subarray(0, count), Number(directed))),
    fingerprinted: "nodes or edges",
  };
}

export class GraphCore extends NodeCore<GraphSpace> {
  readonly store: GraphStore;
  readonly snapper: Snapper;
  readonly scales: HeuristicScales;
  readonly places: GraphPlaces;
  readonly engine: Engine<GraphSpace>;
  readonly elements: Elements;
  readonly geometry: NodeTable;
  readonly surface: Surface;
  readonly preparation: TurnPreparation;
  readonly saved: SavedForm;

  constructor(store: GraphStore) {
    super(store.arena);
    this.store = store;
    this.snapper = new Snapper(store);
    this.scales = new HeuristicScales(store);
    this.places = new GraphPlaces(store, this.snapper);
    this.elements = new GraphElements(store);
    this.geometry = store.nodes;
    this.geometry.itineraries = new Itineraries(store);
    this.surface = store.graph.geographic ? "globe" : "plane";
    this.preparation = new TurnPreparation(this, store, (plain) => new GraphCore(plain));
    this.saved = savedFormOf(store);
    const [findLegs, findTurnLegs] = [legFinderOf(this.places), turnLegFinderOf(store, this.places)];
    this.engine = {
      connectivity: store.components,
      plan: (query, watched) => planOnGraph(this.preparation, store, query, watched),
      catchUp: (query, plan?: GraphPlan) =>
        plan
          ? !usesStraightLine(plan) || this.scales.catchUp(query.options.profile)
          : store.turns.catchUp() && (!hasPoints(query) || this.snapper.catchUp(query.options)),
      createSpace: (arena) => new GraphSpace(arena, store, this.scales, this.snapper),
      findLegs: (query, passage, ...rest) =>
        (store.turns.exist && !passage.mayTurn ? findTurnLegs : findLegs)(query, passage, ...rest),
      joinEdges,
      matrixOf: ({ method, prepared, avoiding, states }: GraphPlan, sources, targets, options, measure) => {
        if (method !== "hierarchy" && !avoiding) return undefined;
        const measureEdges: MatrixRequest["measureEdges"] = (into) =>
          states
            ? states.measureTurns(measure === "duration", into)
            : kernel.measureEdges(store.filter.set(options), measure === "duration", into);
        const request = { sources, targets, options, measure, measureEdges, revision: this.revision };
        const metric = states?.refresh().metric ?? prepared!.metrics[0].source;
        return matrixByHierarchy(states?.store ?? store, metric, request, avoiding !== undefined);
      },
    };
  }

  createPacker(): GraphPacker {
    return new GraphPacker(this.store);
  }

  linesOf(reach: Reach): FieldLine[] {
    return linesOf(this.checkLive().store, this.snapper.geometry, reach);
  }
}
