// Which cells an agent can get between. It is exact after every edit, so no answer depends on earlier queries.
import { complete } from "../base/work.js";
import type { Options } from "../search/query.js";
import type { AtNode, Connectivity } from "../search/space.js";
import type { Layer } from "./layer.js";
import type { Layers } from "./layers.js";

/** The regions that a unit is in at its sources, or after its first step from a blocked one. */
function startRegions(layer: Layer, sources: readonly AtNode[], allowBlockedStart: boolean): number[] {
  const regions = layer.regions.refresh();
  const starts: number[] = [];
  for (const { node } of sources) {
    if (layer.fits(node)) starts.push(regions.of(node));
    else if (allowBlockedStart) for (const cell of [node, ...layer.stepsFrom(node)]) starts.push(regions.of(cell));
  }
  return starts;
}

/** The one region in which all paths from some sources stay; `undefined` if there is none. */
export function soleRegion(layer: Layer, sources: readonly AtNode[], options: Options): number | undefined {
  const starts = startRegions(layer, sources, options.allowBlockedStart);
  const [first] = starts;
  return starts.every((region) => region === first) && !layer.regions.graph?.leadsOutOf(first) ? first : undefined;
}

export class GridConnectivity implements Connectivity {
  readonly #layers: Layers;

  constructor(layers: Layers) {
    this.#layers = layers;
  }

  catchUp(options: Options): boolean {
    return this.#layers.catchUp(options) && this.#layers.of(options).regions.catchUp();
  }

  isExactFor({ avoid, within, maxCost }: Options): boolean {
    return avoid.length === 0 && within === undefined && maxCost === Infinity;
  }

  mayJoin(sources: readonly AtNode[], targets: readonly AtNode[], options: Options): boolean {
    const layer = this.#layers.of(options);
    const regions = layer.regions.refresh();
    const source = sources[0];
    const target = targets[0];
    // Most queries are settled by their first pair.
    if (source && target && source.node !== target.node && regions.of(source.node) === regions.of(target.node))
      return true;
    const from = startRegions(layer, sources, options.allowBlockedStart);
    const many = from.length > 8 ? new Set(from) : undefined;
    for (const { node } of targets) {
      const region = regions.of(node);
      if (many ? many.has(region) : from.includes(region)) return true;
    }
    return (
      regions.graph?.joins(
        from,
        targets.map(({ node }) => regions.of(node)),
      ) ?? false
    );
  }

  componentOf(cell: number): number {
    return this.#layers.plain.regions.refresh().componentOf(cell);
  }

  nodeOfLargest(): number {
    return complete(this.#layers.plain.regions.refresh().findLargest());
  }
}
