// Runs the `wayfare` lines of each shell block in order, on small files of the names that the manual uses.
import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { toPbf } from "../../bench/maps/osm.js";
import manifest from "../../package.json";
import { read, wayfare, write } from "../cli/shell.js";
import { OBJ } from "../formats/mesh-files.js";
import { COORDINATES, GRAPH, MAP, SCENARIOS } from "../formats/samples.js";
import { blocks } from "./pages.js";

/** An extract with one street through some points, each a longitude and a latitude. */
const streetThrough = (...points: number[][]): Uint8Array =>
  toPbf([
    ...points.map(([lon, lat], i) => ({ type: "node" as const, id: i + 1, lon, lat })),
    { type: "way", id: 1, nodes: points.map((_, i) => i + 1), tags: { highway: "primary" } },
  ]);

function writeSamples(): void {
  write({
    "monaco-latest.osm.pbf": streetThrough([7.416, 43.731], [7.428, 43.74]),
    "city.osm.pbf": streetThrough([9.52, 47.14], [9.51, 47.17], [9.51, 47.21]),
    "depots.csv": "id,lon,lat\nnorth,9.51,47.21\n",
    "shops.csv": "id,lon,lat\nbaker,9.52,47.14\ngrocer,9.51,47.17\n",
    "streets.geojson": read("streets.json"),
    "links.csv": read("towns.csv"),
    "depots.txt": "Alton\n",
    "shops.txt": "Brook\nCastle Hill\n",
    "roads.gr.gz": gzipSync(GRAPH),
    "roads.co.gz": gzipSync(COORDINATES),
    "level.obj": OBJ,
    "level.map": MAP,
    "level.map.scen": SCENARIOS,
  });
}

for (const { name, code, excuse } of blocks.filter(({ language }) => language === "sh")) {
  const lines = code.split(/\n|&&/).map((line) => line.replace(/(^|\s)#.*/, "").trim());
  const commands = lines.flatMap((line) => line.match(/^(?:npx )?wayfare (.+)/)?.[1] ?? []);
  const others = lines.filter((line) => line !== "" && !/^(npx )?wayfare /.test(line));

  if (commands.length > 0) {
    it(name, ({ skip }) => {
      if (excuse) skip(excuse);
      writeSamples();
      for (const command of commands) expect(wayfare(command), command).toMatchObject({ code: 0, err: "" });
    });
  }

  for (const line of others) {
    const script = line.match(/\bnpm (?:run |(?=test|start))(\S+)/)?.[1];
    if (script) it(`${name}: ${line} names a script`, () => expect(Object.keys(manifest.scripts)).toContain(script));
    else it.skip(`${name}: ${line} is not wayfare's own command`);
  }
}
