import { EdgeFlag, type GraphStruct } from "../kernel/generated/bindings.js";
import type { KernelArray, NumberArray } from "../kernel/memory.js";
import { edgeOf, isBackward } from "../search/directed-edge.js";
import { checkLive } from "../search/lifetime.js";

function arraysOf({ from, to, flags, cost, speed, modes, outgoing, incoming }: GraphStruct) {
  const [outRanges, outEdges] = [outgoing.ranges, outgoing.directedEdges];
  const [inRanges, inEdges] = [incoming.ranges, incoming.directedEdges];
  return { from, to, flags, cost, speed, modes, outRanges, outEdges, inRanges, inEdges };
}

type Name = keyof ReturnType<typeof arraysOf>;

/**
 * Which edges meet where, and which are open. It reads the kernel's arrays while the graph lives, and copies of them
 * once the graph has been collected. The arena holds it, so it must hold nothing that could hold the graph.
 */
export class Topology {
  readonly #graph: GraphStruct;
  /** An array that the graph lacks is empty. */
  #arrays: Record<Name, { readonly view: NumberArray }>;
  #kept: Pick<GraphStruct, "directed" | "geographic"> | undefined;

  constructor(graph: GraphStruct) {
    this.#graph = graph;
    this.#arrays = arraysOf(graph);
    graph.arena.beforeCollection = () => this.#keep();
  }

  #keep(): void {
    const { directed, geographic, positions } = this.#graph;
    if (!positions.exists) return;
    const arrays: [string, KernelArray<NumberArray>][] = Object.entries(arraysOf(this.#graph));
    try {
      this.#arrays = Object.fromEntries(arrays.map(([name, { view }]) => [name, { view: view.slice() }])) as never;
      this.#kept = { directed, geographic };
    } catch {
      // Out of memory, with no caller to tell. The graph then counts as disposed.
    }
  }

  /** Throws if the graph has been disposed. Read it before all else. */
  get traits(): Pick<GraphStruct, "directed" | "geographic"> {
    if (!this.#kept) checkLive(this.#graph.arena);
    return this.#kept ?? this.#graph;
  }

  headOf(directed: number): number {
    return this.#arrays[isBackward(directed) ? "from" : "to"].view[edgeOf(directed)];
  }

  /** The edges at a node that have not been removed, each directed away from it even if it only leads in. */
  edgesAt(node: number): number[] {
    const { flags, outRanges, outEdges, inRanges, inEdges } = this.#arrays;
    const listed = (ranges: NumberArray, edges: NumberArray): number[] =>
      Array.from(edges.subarray(ranges[2 * node], ranges[2 * node + 1]));
    const entering = this.traits.directed ? listed(inRanges.view, inEdges.view).map((directed) => directed | 1) : [];
    return [...listed(outRanges.view, outEdges.view), ...entering].filter(
      (directed) => !(flags.view[edgeOf(directed)] & EdgeFlag.Removed),
    );
  }

  /** Whether an agent with these modes, or with any, may take a directed edge. */
  isOpen(directed: number, agentModes: number | undefined): boolean {
    const { flags, cost, speed, modes } = this.#arrays;
    const edge = edgeOf(directed);
    if (this.traits.directed && isBackward(directed)) return false;
    if (flags.view[edge] & EdgeFlag.Closed || cost.view[edge] === Infinity || speed.view[edge] === 0) return false;
    return agentModes === undefined || (agentModes & (modes.view[edge] ?? ~0)) !== 0;
  }
}
