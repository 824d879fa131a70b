import type { Arm, ItineraryLeg, ItineraryStep } from "../records/itinerary.js";
import { directedEdge, edgeOf, isBackward } from "../search/directed-edge.js";
import { fractionsOf, type Route, stepsOf } from "../search/route.js";
import type { Profile } from "../search/types.js";
import type { NodeTable } from "./node-table.js";
import type { EdgeProperties } from "./properties.js";
import { bendsBetween } from "./shapes.js";
import type { GraphStore } from "./store.js";
import { Topology } from "./topology.js";

/** Tells of the roads along a graph's routes. It outlives the graph, and keeps none of its kernel memory. */
export class Itineraries {
  readonly #nodes: NodeTable;
  readonly #properties: EdgeProperties;
  readonly #topology: Topology;

  constructor({ nodes, columns, graph }: GraphStore) {
    this.#nodes = nodes;
    this.#properties = columns.properties;
    this.#topology = new Topology(graph);
  }

  /** For a route that has a path; `undefined` without coordinates. */
  legOf(route: Route, profile: Profile | undefined): ItineraryLeg | undefined {
    const [table, topology] = [this.#nodes, this.#topology];
    if (!table.coordinates) return undefined;
    const { geographic } = topology.traits;
    // A route that a queue holds unpacks its arrays at each read.
    const { nodes, edges, stepCosts, start, end, epoch } = route;
    const corners = table.cornersOf({ nodes, start, end });
    const armOf = (directed: number): Arm => this.#armOf(directed, profile);
    /** A split since has left the edge's `to` end to another edge. */
    const armAtEnd = (edge: number, isToEnd: boolean): Arm =>
      armOf(directedEdge(isToEnd ? table.splits.follow({ edge, fraction: 1 }, epoch).edge : edge, isToEnd));

    const steps = stepsOf(route).map(({ edge, forward, distance, duration }, i, all): ItineraryStep => {
      const bends = bendsBetween(table.bendsThen(edge, epoch), ...fractionsOf({ edges, stepCosts, start, end }, i));
      const points = [corners[i], ...bends.map(({ point }) => point), corners[i + 1]];
      const turn = all[i - 1] && {
        node: nodes[start ? i - 1 : i],
        back: armAtEnd(all[i - 1].edge, all[i - 1].forward),
        ahead: armAtEnd(edge, !forward),
      };
      return { points, properties: this.#properties.peek(edge), distance, duration, turn };
    });
    return { geographic, start: corners[0], steps, armsAt: (node) => topology.edgesAt(node).map(armOf) };
  }

  #armOf(directed: number, profile: Profile | undefined): Arm {
    const [table, topology, edge] = [this.#nodes, this.#topology, edgeOf(directed)];
    const [from, to, shape] = [topology.headOf(directed ^ 1), topology.headOf(directed), table.shapes.pointsOf(edge)];
    const points = [table.pointOf(from)!, ...(isBackward(directed) ? shape.reverse() : shape), table.pointOf(to)!];
    return { points, properties: this.#properties.peek(edge), to, isExit: topology.isOpen(directed, profile?.modes) };
  }
}
