import type { Command } from "commander";
import { LargeMap } from "../base/large-map.js";
import { type Graph, Grid } from "../index.js";
import type { Invocation } from "./invocation.js";
import type { LoadedMap } from "./load.js";
import { meshInfo } from "./mesh/info.js";
import { addOutputOptions } from "./output.js";
import { boundsOf, nameOf } from "./places.js";
import { type Answer, formatFacts, formatPoint } from "./terminal.js";

const MOST_LISTED = 10;

interface Component {
  size: number;
  node: number;
}

export function addInfo(program: Command, invocation: Invocation): void {
  const command = program
    .command("info")
    .summary("show a map's sizes and components")
    .description(
      "Show a map's sizes and components. No path joins two components. Within a strong one, paths lead both ways. Of a navigation mesh, it shows the sizes alone.",
    );
  addOutputOptions(command);
  invocation.onMap(command, (map, _flags, loaded) => info(loaded), meshInfo);
}

/** Largest first, each with its first node. Walls belong to none. */
function componentsOf(map: Graph | Grid): Component[] {
  const components = new LargeMap<number, Component>();
  for (let node = 0; node < map.nodeCount; node++) {
    if (map instanceof Grid && map.getCost(node % map.width, Math.floor(node / map.width)) === Infinity) continue;
    const id = map.componentOf(node);
    const component = components.get(id);
    if (component) component.size++;
    else components.set(id, { size: 1, node });
  }
  return [...components.values()].sort((a, b) => b.size - a.size);
}

/** The same for the parts within which paths lead both ways. */
function strongComponentsOf(graph: Graph): Component[] {
  const components: Component[] = [];
  const labels = graph.strongComponents();
  for (let label = labels.reduce((most, each) => Math.max(most, each), -1); label >= 0; label--)
    components.push({ size: 0, node: -1 });
  labels.forEach((label, node) => {
    if (components[label].size++ === 0) components[label].node = node;
  });
  return components;
}

/** What only one kind of map has: as data, and for people. */
function particularsOf(map: Graph | Grid, openCount: number): [object, Parameters<typeof formatFacts>[0]] {
  if (map instanceof Grid) {
    const { width, height, moves, corners } = map;
    return [
      { kind: "grid", width, height, openCount, moves, corners },
      { cells: `${width} by ${height}, ${openCount} open`, moves, corners: moves === 8 ? corners : undefined },
    ];
  }
  const { edgeCount, directed, geographic } = map;
  const columns = edgeCount > 0 ? Object.keys(map.getEdge(0).columns) : [];
  const bounds = boundsOf(map);
  const span = bounds && `${formatPoint(bounds.min)} to ${formatPoint(bounds.max)}`;
  return [
    { kind: "graph", edgeCount, directed, geographic, bounds: bounds ?? null, columns },
    {
      nodes: map.nodeCount,
      edges: `${edgeCount}, ${directed ? "directed" : "undirected"}`,
      coordinates: span ? `${span}${geographic ? " (longitude,latitude)" : ""}` : "none",
      columns: columns.join(", ") || undefined,
    },
  ];
}

function info({ map, format, origin, skipped, warnings }: LoadedMap): Answer {
  const components = componentsOf(map);
  const openCount = components.reduce((sum, { size }) => sum + size, 0);
  const strong = map instanceof Grid ? undefined : strongComponentsOf(map);
  const largestOf = (list: Component[]): { size: number; example: string }[] =>
    list.slice(0, MOST_LISTED).map(({ size, node }) => ({ size, example: nameOf(map, node) }));
  const [data, facts] = particularsOf(map, openCount);
  const prepared = map.isPrepared();
  const preparedForHpa = map instanceof Grid ? map.isPrepared(undefined, { algorithm: "hpa" }) : undefined;
  const [withoutHpa, withHpa] = prepared ? ["yes", "yes, also for hpa"] : ["no", "only for hpa"];

  const shift = origin && (origin.x !== 0 || origin.y !== 0) ? `0,0 is Tiled's ${formatPoint(origin)}` : undefined;
  const unit = map instanceof Grid ? "cell" : "node";
  const listed = (list: Component[]): string[] => [
    ...largestOf(list).map(({ size, example }) => `  ${size} ${unit}${size === 1 ? "" : "s"}, with ${example}`),
    ...(list.length > MOST_LISTED ? [`  and ${list.length - MOST_LISTED} more`] : []),
  ];
  const lines = (): string[] => [
    ...formatFacts({
      format,
      ...facts,
      origin: shift,
      prepared: preparedForHpa ? withHpa : withoutHpa,
      components: components.length,
    }),
    ...listed(components),
    ...(strong ? [`strong components  ${strong.length}`] : []),
    // If there are no more of them, they are the same.
    ...(strong && strong.length > components.length ? listed(strong) : []),
  ];
  const json = (): object => {
    const parts = {
      componentCount: components.length,
      largestComponents: largestOf(components),
      strongComponentCount: strong?.length,
      largestStrongComponents: strong && largestOf(strong),
    };
    return { format, nodeCount: map.nodeCount, ...data, origin, prepared, preparedForHpa, ...parts, skipped, warnings };
  };
  return { yes: true, lines, json };
}
