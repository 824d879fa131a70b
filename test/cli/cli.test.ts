import { describe, expect, it } from "vitest";
import { Crowd } from "../../src/crowd/index.js";
import { Grid } from "../../src/index.js";
import { GRAPH, SCENARIOS } from "../formats/samples.js";
import { wayfare, write } from "./shell.js";

describe("wayfare", () => {
  it.each([
    ["--help", /route [^]*reach [^]*matrix [^]*prepare [^]*info [^]*scen /],
    ["route --help", /--from <place>/],
    ["--version", /^\d+\.\d+\.\d+/],
  ])("answers %s", (line, text) => {
    expect(wayfare(line)).toEqual({ code: 0, out: expect.stringMatching(text), err: "" });
  });

  it("says that a saved crowd is no map", () => {
    write({ "crowd.bin": new Crowd(Grid.fromText("..")).toBytes() });
    const err = expect.stringContaining("crowd.bin: the file is a saved crowd, which does not hold its map");
    expect(wayfare("info crowd.bin")).toEqual({ code: 2, out: "", err });
  });

  it.each([
    ["rout", "Did you mean route?"],
    ["route pond.map --from 0,0", "--to"],
    ["info absent.map", "cannot read absent.map: no such file or directory"],
    ["info empty.gr", "empty.gr: the file is empty"],
    ["info pond.scen", "pond.scen: the file is a list of Moving AI scenarios"],
    ["info broken.gr", "broken.gr: the DIMACS graph, line 4:"],
    ["info ring.gr --moves 4", "ring.gr: --moves does not apply to a DIMACS graph"],
    ["info pond.map --undirected", "--undirected does not apply to a Moving AI map"],
    ["info streets.json --cost-column toll", "--cost-column does not apply to GeoJSON"],
    ["info ring.gr --geographic", "--geographic needs --coordinates or --nodes"],
    ["info towns.csv --x-column 2", "--x-column needs --nodes"],
    ["info bare.csv", "give --from-column and --to-column, or --no-header"],
    ["info towns.csv --nodes bare.csv", "--no-nodes-header"],
    ["info twice.csv", "could each be from; give --from-column"],
    ["info gap.csv", "give --skip-incomplete"],
    ["info unsure.tsv", "set --decimal"],
    ["info pond.map --wall-layer trees", "--wall-layer applies only to a Tiled map"],
    ["info pond.map --moves 5", "moves"],
    ["route towns.csv --from alton --to Brook", '--from "alton" is no node\'s key; did you mean "Alton"?'],
    ["route towns.csv --from Alton --to Borok", 'did you mean "Brook"?'],
    ["route towns.csv --from Alton --to Zanzibar", 'keys look like "Alton"'],
    ["route ring.gr --from 0 --to 2", '--from "0" is no node\'s key'],
    ["route ring.gr --from 1,1 --to 2", "the graph has no coordinates"],
    ["route streets.json --from 35,139 --to 0", "longitude,latitude"],
    ["route ring.gr --from 1 --to 2 --algorithm jps", "jps"],
    ["route ring.gr --from 1 --to 2 --max-cost ten", "a number of 0 or more"],
    ["route ring.gr --from 1 --to 2 --weights length", "name=number"],
    ["route ring.gr --from 1 --to 2 --heuristic-weight 0.5", "1 or more"],
    ["route pond.map --from 0,0 --to 7,0", '--to must be a cell x,y from 0,0 to 6,1, not "7,0"'],
    ["route pond.map --from 0.5,0 --to 1,0", "--from must be a cell"],
    ["route pond.map --from 0,0 --to 1,0 --svg pond.map", "the input and --svg both use pond.map"],
    ["route pond.map --from 0,0 --to 1,0 --svg - --json", "both use standard output"],
    ["prepare ring.gr -o .", "cannot write .: it is a directory"],
    ["prepare ring.gr --algorithm hpa -o ring.saved", '"hpa" is for grids'],
    ["prepare pond.map --algorithm jps -o pond.saved", "auto, hpa"],
    ["route ring.gr --from 1 --to 2 --algorithm hpa", '"hpa" is for grids'],
    ["route ring.gr --from 1 --to 2 --footprint", "footprint is for grids"],
    ["reach pond.map --from 0,0 --unit-size 2 --footprint", "cannot be used with option '--footprint'"],
    ["reach ring.gr", "needs --from or --to"],
    ["reach ring.gr --from 1 --to 2", "cannot be used with"],
    ["matrix ring.gr", "needs --from or --from-file"],
    ["matrix ring.gr --from-file places.txt", 'places.txt, line 3: "9" is no node\'s key'],
    ["matrix ring.gr --from-file many.txt", "ask for it in blocks"],
    ["scen ring.gr pond.scen", "scen needs a grid"],
    ["scen pond.map outside.scen", "outside.scen, scenario 2:"],
    ["scen pond.map none.scen", "none.scen holds no scenario"],
  ])("refuses %s with one line and exit code 2", (line, text) => {
    write({
      "outside.scen": SCENARIOS.replace("6\t0\t6", "60\t0\t6"),
      "none.scen": "version 1\n",
      "broken.gr": GRAPH.replace("20", "twenty"),
      "bare.csv": "a,b\nb,c\n",
      "twice.csv": "from,from,to\na,b,c\n",
      "gap.csv": "from,to\na,b\nb,\n",
      "unsure.tsv": "from\tto\tcost\na\tb\t1,500\n",
      "empty.gr": "",
      "places.txt": "1\n\n9\n",
      "many.txt": "1\n".repeat(5001),
    });
    const result = wayfare(line);
    expect(result).toEqual({ code: 2, out: "", err: expect.stringMatching(/^wayfare: (?!unexpected).*\n$/) });
    expect(result.err).toContain(text);
  });
});
