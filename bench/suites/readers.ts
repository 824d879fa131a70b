import { Graph, type Grid } from "wayfare";
import { readDimacs, readEdgeTable, readGeoJson, readMovingAiMap, readTiledMap } from "wayfare/formats";
import { timeJobs } from "../harness/jobs.js";
import { collectGarbage, measureMemory, type Probe } from "../harness/memory.js";
import { type Measure, overhead, type Row, SKIPPED } from "../harness/rows.js";
import { baseline, type Settings } from "../harness/suite.js";

const GROWTH = 10;
/** In step is 10; the rest is room for caches and the collector. Quadratic growth would be 100. */
const TARGET = 15;
const WIDTH = 200;

interface Reader {
  /** The cells or edges in the smaller file. */
  count: number;
  write(count: number): string;
  read(bytes: Uint8Array): Graph | Grid;
}

const times = <T>(count: number, make: (i: number) => T): T[] => Array.from({ length: count }, (_, i) => make(i));
const isWall = (cell: number): boolean => cell % 7 === 3;
/** Edges lead right and down on a lattice that is `WIDTH` nodes wide. */
const endsOf = (edge: number): number[] => [edge >> 1, (edge >> 1) + (edge % 2 ? WIDTH : 1)];
const positionOf = (node: number): number[] => [(node % WIDTH) / 1000, Math.floor(node / WIDTH) / 1000];

const READERS: Record<string, Reader> = {
  "Moving AI": {
    count: 400_000,
    write: (count) => {
      const rows = times(count / WIDTH, (y) => times(WIDTH, (x) => (isWall(y * WIDTH + x) ? "@" : ".")).join(""));
      return ["type octile", `height ${rows.length}`, `width ${WIDTH}`, "map", ...rows].join("\n");
    },
    read: readMovingAiMap,
  },
  DIMACS: {
    count: 100_000,
    write: (count) => {
      const arcs = times(
        count,
        (edge) =>
          `a ${endsOf(edge)
            .map((node) => node + 1)
            .join(" ")} ${edge % 97}`,
      );
      return [`p sp ${count / 2 + WIDTH} ${count}`, ...arcs].join("\n");
    },
    read: readDimacs,
  },
  GeoJSON: {
    count: 20_000,
    write: (count) => {
      const features = times(count, (edge) => ({
        type: "Feature",
        properties: { highway: "residential" },
        geometry: { type: "LineString", coordinates: endsOf(edge).map(positionOf) },
      }));
      return JSON.stringify({ type: "FeatureCollection", features });
    },
    read: readGeoJson,
  },
  "edge table": {
    count: 40_000,
    write: (count) =>
      ["from,to,cost", ...times(count, (edge) => `n${endsOf(edge).join(",n")},${edge % 97}.5`)].join("\n"),
    read: readEdgeTable,
  },
  Tiled: {
    count: 400_000,
    write: (count) =>
      JSON.stringify({
        width: WIDTH,
        height: count / WIDTH,
        layers: [{ type: "tilelayer", data: times(count, (cell) => (isWall(cell) ? 2 : 1)) }],
        tilesets: [{ firstgid: 1, tiles: [{ id: 1, properties: [{ name: "collides", value: true }] }] }],
      }),
    read: readTiledMap,
  },
};

type Reading = Settings & { reader: string; count: number };

/** Makes the file, and returns what reads it and checks that nothing is missing. */
function prepare({ reader, count }: Reading): () => Graph | Grid {
  const { write, read } = READERS[reader];
  const bytes = Buffer.from(write(count));
  return () => {
    const map = read(bytes);
    const found = map instanceof Graph ? map.edgeCount : map.nodeCount;
    if (found !== count) throw new Error(`${reader}: read ${found} of ${count} edges or cells`);
    return map;
  };
}

/** A small map starts the kernel first, so that its fixed cost does not flatter the ratio. */
export const kept: Probe = (settings) => {
  prepare({ ...(settings as Reading), count: WIDTH })().dispose();
  return prepare(settings as Reading);
};

function measure(reading: Reading): { time: Measure; memory: Measure } {
  const name = reading.count.toLocaleString("en");
  // One round more than usual, since the first also warms up.
  const [time] = timeJobs(
    [{ name, reset: () => collectGarbage(), run: prepare(reading), finish: (map) => map.dispose() }],
    reading.rounds + 1,
  );
  return { time, memory: { ...measureMemory(import.meta.url, "kept", reading), name } };
}

/** Each reader on a generated file, and on one with ten times the edges or cells. Memory is what stays in use after reading. */
export default function readers(settings: Settings): Row[] {
  return Object.entries(READERS).flatMap(([reader, { count }]) => {
    const base = settings.quick ? count / 40 : count;
    const small = baseline(settings, () => measure({ ...settings, reader, count: base })) ?? {
      time: SKIPPED,
      memory: SKIPPED,
    };
    const large = measure({ ...settings, reader, count: GROWTH * base });
    return [
      overhead(`${reader}, time at ${GROWTH}× the size`, large.time, small.time, { target: TARGET }),
      overhead(`${reader}, memory kept at ${GROWTH}× the size`, large.memory, small.memory, { target: TARGET }),
    ];
  });
}
