import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Graph, Grid, PathQueue } from "wayfare";
import { directionsOf, readGeoJson } from "wayfare/formats";
import { createPool } from "wayfare/workers";
import { coreOf } from "../../src/search/base-map.js";
import { expectRefusal } from "../support/refusal.js";
import { collection, DEGREE, line } from "./geojson-samples.js";

const pointOf = (key) => ({ x: Number(key.split(",")[0]), y: Number(key.split(",")[1]) });
const textsOf = (path) => directionsOf(path).map(({ text }) => text);
const sum = (list, field) => list.reduce((total, each) => total + each[field], 0);

/** Ways are `[tags or name, "x,y x,y …"]` in metres. Nodes have those keys. `shaped` leaves out plain vertices. */
function town(ways, { shaped = false, directed = true, place = pointOf, ...options } = {}) {
  const lines = ways.map(([, keys]) => keys.split(" "));
  const all = lines.flatMap((keys) => [keys[0], ...keys, keys.at(-1)]);
  const isNode = (key) => !shaped || all.indexOf(key) !== all.lastIndexOf(key);
  const edges = ways.flatMap(([tags], way) => {
    const properties = typeof tags === "string" ? { name: tags } : tags;
    const keys = lines[way];
    const cuts = [...keys.keys()].filter((i) => isNode(keys[i]));
    return cuts.slice(1).flatMap((end, i) => {
      const [from, to, shape] = [keys[cuts[i]], keys[end], keys.slice(cuts[i] + 1, end).map(place)];
      const edge = { from, to, shape, properties, speed: 10 };
      return directed && !properties?.oneway
        ? [edge, { ...edge, from: to, to: from, shape: [...shape].reverse() }]
        : edge;
    });
  });
  const nodes = [...new Set(all)].filter(isNode).map((key) => ({ key, ...place(key) }));
  return Graph.fromEdges(edges, { nodes, directed, ...options });
}

/** The maneuvers between departure and arrival, which must be the same however the graph holds the ways. */
function told(ways, from, to) {
  const onDateLine = (key) => {
    const { x, y } = pointOf(key);
    return { x: ((360 + (2 * (x - 1)) / DEGREE) % 360) - 180, y: 60 + y / DEGREE };
  };
  const forms = [{}, { shaped: true }, { geographic: true, place: onDateLine, uTurnCost: 1 }];
  if (!ways.some(([tags]) => tags?.oneway)) forms.push({ directed: false, shaped: true });
  const [first, ...others] = forms.map((form) => {
    const path = town(ways, form).findPath(from, to);
    const maneuvers = directionsOf(path);
    for (const field of ["distance", "duration"]) expect(sum(maneuvers, field)).toBeCloseTo(path[field], 3);
    return maneuvers.slice(1, -1).map(({ type, modifier, text }) => `${type}, ${modifier}: ${text}`);
  });
  for (const other of others) expect(other).toEqual(first);
  return first;
}

const oneway = (tags) => ({ oneway: "yes", ...tags });
const MAIN = ["Main", "-200,0 0,0 200,0"];
const CORNER = [MAIN, ["Side", "0,0 0,100 50,200"]];

describe("a junction", () => {
  const from = "-200,0";
  it.each([
    ["a bend", [["Main", "-200,0 0,0 0,200"]], "0,200"],
    ["a side street", CORNER, "200,0"],
    [
      "a way that is split",
      [
        ["Main", "-200,0 0,0"],
        ["Main", "0,0 0,200"],
      ],
      "0,200",
    ],
    [
      "a nameless bridge",
      [
        ["Main", "-200,0 0,0"],
        [{}, "0,0 90,0"],
        ["Main", "90,0 200,0"],
      ],
      "200,0",
    ],
    [
      "a brief name",
      [
        ["Main", "-200,0 0,0"],
        ["Bridge", "0,0 20,0"],
        ["Main", "20,0 200,0"],
      ],
      "200,0",
    ],
    [
      "a driveway at a bend",
      [
        ["Main", "-200,0 0,0 0,200"],
        [{ highway: "service" }, "0,0 50,0"],
      ],
      "0,200",
    ],
    [
      "a road that only leads in",
      [
        ["Main", "-200,0 0,0 0,200"],
        [oneway(), "200,0 0,0"],
      ],
      "0,200",
    ],
    [
      "a crooked first metre",
      [
        ["Main", "-200,0 0,0 0.2,1 200,1"],
        ["Side", "0,0 1,0 1,-200"],
      ],
      "200,1",
    ],
    [
      "a fork that keeps the name",
      [
        ["Main", "-200,0 0,0 200,50"],
        ["Side", "0,0 200,-50"],
      ],
      "200,50",
    ],
  ])("is passed in silence: %s", (_, ways, to) => expect(told(ways, from, to)).toEqual([]));

  it.each([
    [CORNER, "50,200", "turn, left: Turn left onto Side"],
    [[MAIN, ["Side", "0,0 200,-150"]], "200,-150", "turn, slight right: Bear right onto Side"],
    [[MAIN, ["Side", "0,0 -200,-100"]], "-200,-100", "turn, sharp right: Turn sharp right onto Side"],
    [
      [
        [undefined, MAIN[1]],
        [undefined, "0,0 0,200"],
      ],
      "0,200",
      "turn, left: Turn left",
    ],
    [[MAIN, [{ fclass: "steps" }, "0,0 0,200"]], "0,200", "turn, left: Turn left onto the steps"],
    [
      [
        ["Main", "-200,0 0,0"],
        ["Next", "0,0 200,0"],
      ],
      "200,0",
      "new name, straight: Continue onto Next",
    ],
    [
      [
        ["Main", "-200,0 0,0 0,200"],
        ["Side", "0,0 200,0"],
      ],
      "0,200",
      "continue, left: Turn left to stay on Main",
    ],
    [
      [
        ["Main", "-200,0 0,0"],
        ["Top", "0,200 0,0 0,-200"],
      ],
      "0,-200",
      "end of road, right: Turn right at the end of the road onto Top",
    ],
    [
      [
        ["Main", "-200,0 0,0"],
        ["A", "0,0 200,50"],
        ["B", "0,0 200,-50"],
      ],
      "200,50",
      "fork, slight left: Keep left at the fork onto A",
    ],
    [
      [
        ["Main", "-200,0 0,0"],
        [{ route: "ferry", name: "Puffin" }, "0,0 200,0"],
      ],
      "200,0",
      "new name, straight: Take the ferry (Puffin)",
    ],
  ])("is told: %#", (ways, to, expected) => expect(told(ways, from, to)).toEqual([expected]));

  it("has a U-turn where a ban forces one", () => {
    const graph = town(CORNER, { directed: false });
    graph.setTurn(0, 2, Infinity);
    expect(textsOf(graph.findPath(from, "50,200")).slice(1, -1)).toEqual([
      "Make a U-turn to stay on Main",
      "Turn right onto Side",
    ]);
  });

  it("has ramps and a merge at a motorway", () => {
    const link = oneway({ highway: "motorway_link" });
    const ways = [
      MAIN,
      [oneway({ highway: "motorway", ref: "A 9" }), "-200,300 400,300 900,300 1500,300"],
      [link, "0,0 0,200 200,280 400,300"],
      [link, "900,300 1100,280 1200,0"],
    ];
    expect(told(ways, from, "1200,0")).toEqual([
      "on ramp, left: Take the ramp on the left toward A 9",
      "merge, slight left: Merge left onto A 9",
      "off ramp, slight right: Take the exit on the right",
    ]);
  });
});

describe("junctions that lie close together", () => {
  const dual = [
    [oneway({ name: "Avenue" }), "-200,0 -40,0 0,0 200,0"],
    [oneway({ name: "Avenue" }), "200,18 0,18 -200,18"],
    ["South", "0,-200 0,-40 0,0"],
    [{}, "0,0 0,18"],
    ["North", "0,18 0,200"],
    [oneway({ highway: "primary_link" }), "-40,0 -15,-8 0,-40"],
  ];
  it.each([
    ["-200,0", "0,200", "turn, left: Turn left onto North"],
    ["0,-200", "-200,18", "turn, left: Turn left onto Avenue"],
    ["0,-200", "0,200", "new name, straight: Continue onto North"],
    ["-200,0", "-200,18", "continue, uturn: Make a U-turn to stay on Avenue"],
    ["-200,0", "0,-200", "turn, right: Turn right onto South"],
  ])("are one maneuver from %s to %s", (from, to, expected) => expect(told(dual, from, to)).toEqual([expected]));

  it("stay apart if one instruction would point to another road", () => {
    const ways = [MAIN, ["Side", "0,0 0,10 0,200"], ["Back", "0,10 200,10"]];
    expect(told(ways, "-200,0", "200,10")).toEqual([
      "turn, left: Turn left onto Side",
      "turn, right: Turn right onto Back",
    ]);
  });
});

describe("a roundabout", () => {
  const ways = [
    [oneway({ junction: "roundabout" }), "0,-20 14,-14 20,0 14,14 0,20 -14,14 -20,0 -14,-14 0,-20"],
    ["South", "0,-200 0,-20"],
    [oneway({ name: "Entry" }), "200,-200 14,-14"],
    ["East", "20,0 200,0"],
    ["North", "0,20 0,200"],
    ["Northwest", "0,20 -100,200"],
    ["West", "-20,0 -200,0"],
    ["Slip", "0,-20 100,-100"],
  ];
  it.each([
    ["200,0", "1st exit onto East"],
    ["0,200", "2nd exit onto North"],
    ["-100,200", "3rd exit onto Northwest"],
    ["-200,0", "4th exit onto West"],
    ["100,-100", "1st exit onto Slip"],
  ])("counts the roads that leave it, on the way to %s", (to, text) => {
    expect(told(ways, "0,-200", to)).toEqual([
      expect.stringMatching(`^roundabout, .*: At the roundabout, take the ${text}$`),
    ]);
  });

  it("does not count a road that is closed, removed or for other modes", () => {
    const exitAfter = (edit) => {
      const graph = town(ways);
      edit(graph, graph.incomingEdgesOf("200,0")[0]);
      return directionsOf(graph.findPath("0,-200", "0,200", { profile: { modes: 1 } }))[1].exit;
    };
    for (const change of [{ closed: true }, { speed: 0 }, { cost: Infinity }, { modes: 2 }])
      expect(exitAfter((graph, edge) => graph.setEdge(edge, change))).toBe(1);
    expect(exitAfter((graph, edge) => graph.removeEdge(edge))).toBe(1);
    expect(exitAfter((graph, edge) => graph.setEdge(edge, { modes: 3 }))).toBe(2);
  });

  it("may hold either end of a path", () => {
    const graph = town(ways);
    const [leaving, entering] = [graph.findPath({ x: 17, y: -7 }, "0,200"), graph.findPath("0,-200", "14,14")];
    expect(directionsOf(leaving)).toMatchObject([{ distance: 0 }, { exit: 2, name: "North" }, { type: "arrive" }]);
    expect(textsOf(entering)[1]).toBe("Enter the roundabout");
    expect(directionsOf(entering)[1]).not.toHaveProperty("exit");
    expect(textsOf(graph.findPath("14,-14", "0,20"))).toEqual([
      "Head northeast on the roundabout",
      "Arrive at your destination",
    ]);
  });
});

it.each([
  [{ NAME: "Rue d'Été (Nord), 2" }, "Rue d'Été (Nord), 2"],
  [{ name: null, ref: "A 1;E 45" }, "A 1 / E 45"],
  [{ name: "nan", ref: 7 }, "7"],
  [{ ref: "B 2", tags: { name: "High Street" } }, "High Street"],
  [{ other_tags: '"old_name"=>"X","name"=>"The \\"Cut\\""' }, 'The "Cut"'],
  [{ name: `['Mill Road', "King's Way"]` }, "Mill Road / King's Way"],
  [{ name: ["Mill Road", "Mill Road"] }, "Mill Road"],
  [{ name: "(2:A,B)" }, "A / B"],
  [{ name: { en: "X" } }, undefined],
])("reads the name in %j", (properties, name) => {
  expect(directionsOf(town([[properties, "0,0 9,0"]]).findPath(0, 1))[0].name).toBe(name);
});

it("tells each turn on a lattice of any scale, and nothing else", () => {
  const SIDE = 5;
  const row = (keyOf) => Array.from({ length: SIDE }, (_, i) => keyOf(i)).join(" ");
  const ways = Array.from({ length: SIDE }, (_, k) => [
    [`Row ${k}`, row((i) => `${i},${k}`)],
    [`Column ${k}`, row((i) => `${k},${i}`)],
  ]).flat();
  const node = fc.nat(SIDE * SIDE - 1);
  const costs = fc.array(fc.integer({ min: 1, max: 50 }), { minLength: 80, maxLength: 80 });
  const property = fc.property(fc.constantFrom(1e-3, 1, 500), costs, node, node, (scale, cost, from, to) => {
    const graph = town(ways, { place: (key) => ({ x: pointOf(key).x * scale, y: pointOf(key).y * scale }) });
    graph.setColumn("cost", cost);
    const path = graph.findPath(from, to);
    const turns = path.points.slice(1, -1).flatMap((point, i) => {
      const [a, b] = [path.points[i], path.points[i + 2]];
      const cross = (point.x - a.x) * (b.y - point.y) - (point.y - a.y) * (b.x - point.x);
      const { name } = graph.getEdge(path.edges[i + 1]).properties;
      return cross === 0 ? [] : { point, name, modifier: cross > 0 ? "left" : "right" };
    });
    expect(directionsOf(path).slice(1, -1)).toMatchObject(turns);
    graph.dispose();
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

describe("a path", () => {
  const [from, to] = [
    { x: -50, y: 3 },
    { x: 0, y: 70 },
  ];
  const EXPECTED = [
    { type: "depart", name: "Main", point: { x: -50, y: 0 }, distance: 50, duration: 5, text: "Head east on Main" },
    {
      type: "turn",
      modifier: "left",
      name: "Side",
      point: { x: 0, y: 0 },
      distance: 70,
      duration: 7,
      text: "Turn left onto Side",
    },
    { type: "arrive", name: "Side", point: to, distance: 0, duration: 0, text: "Arrive at your destination" },
  ];
  const rounded = (path) =>
    JSON.parse(
      JSON.stringify(directionsOf(path), (_, value) => (typeof value === "number" ? Number(value.toFixed(3)) : value)),
    );

  it.each([0, 5])("gives the same from any source, with a U-turn cost of %d", async (uTurnCost) => {
    const graph = town(CORNER, { shaped: true, uTurnCost });
    const queue = new PathQueue(graph);
    const request = queue.request(from, to);
    while (!request.path) queue.update();
    const pool = await createPool(graph, { size: 1 });
    const paths = [
      await pool.findPath(from, to).finally(() => pool.close()),
      request.path,
      graph.findPath(from, to),
      Graph.fromBytes(graph.toBytes()).findPath(from, to),
      graph.fieldFrom(from).path(to),
      graph.fieldTo(to).path(from),
      graph.findAlternatives(from, to)[0],
      graph.findRoute([from, to]),
    ];
    for (const path of paths) expect(rounded(path)).toEqual(EXPECTED);
  });

  it.each([true, false])("keeps its directions when edges are split or removed (directed: %s)", (directed) => {
    const graph = town(CORNER, { shaped: true, directed });
    const [there, back] = [graph.findPath(from, to), graph.findPath(to, from)];
    const before = rounded(back);
    for (const fraction of [0.9, 0.3]) for (const edge of there.edges) graph.splitEdge(edge, fraction);
    graph.removeEdge(there.edges[1]);
    expect([rounded(there), rounded(back)]).toEqual([EXPECTED, before]);
  });

  it("arrives at each stop, and departs again", () => {
    expect(textsOf(town(CORNER).findRoute([from, "200,0", to]))).toEqual([
      "Head east on Main",
      "Arrive at your 1st stop",
      "Head west on Main",
      "Turn right onto Side",
      "Arrive at your destination",
    ]);
  });

  it("may be missing, partial, of no length, or start just before a junction", () => {
    const graph = town([...CORNER, ["Island", "300,0 400,0"]]);
    expect(directionsOf(graph.findPath(from, "400,0"))).toEqual([]);
    expect(directionsOf(graph.findRoute([from, to, "400,0"]))).toEqual([]);
    expect(textsOf(graph.findPath(from, "400,0", { closest: true })).at(-1)).toMatch("short of your destination");
    for (const place of [from, "0,0"])
      expect(textsOf(graph.findPath(place, place))).toEqual(["Depart", "Arrive at your destination"]);
    expect(textsOf(graph.findPath({ x: -0.2, y: 0 }, to))).toEqual([
      "Head north on Side",
      "Arrive at your destination",
    ]);
  });

  it("outlives a graph that is collected, and does not keep its kernel memory", async () => {
    setFlagsFromString("--expose-gc");
    const features = [
      line(
        [
          [0, 0],
          [1, 0],
          [2, 0],
        ],
        { name: "Main" },
      ),
      line(
        [
          [1, 0],
          [1, 1],
        ],
        { name: "Side" },
      ),
    ];
    const [path, arena] = ((graph) => [graph.findPath(0, 3), coreOf(graph).arena])(
      readGeoJson(collection(...features)),
    );
    const before = directionsOf(path);
    for (let round = 0; round < 50 && !arena.disposed; round++) {
      runInNewContext("gc")();
      await new Promise((resolve) => setTimeout(resolve, 1));
    }
    expect(arena.disposed).toBe(true);
    town(CORNER);
    expect(directionsOf(path)).toEqual(before);
    expect(before[1].text).toBe("Turn left onto Side");
  });

  it("is refused with the reason", () => {
    const graph = town(CORNER);
    const path = graph.findPath(from, to);
    for (const other of [undefined, graph, path.toJSON()])
      expectRefusal(() => directionsOf(other), "invalid-input", "path");
    for (const map of [Grid.fromText(".."), Graph.fromEdges([{ from: 0, to: 1 }])])
      expectRefusal(() => directionsOf(map.findPath(0, 1)), "unsupported", "graph with coordinates");
    graph.dispose();
    expectRefusal(() => directionsOf(path), "disposed");
  });
});
