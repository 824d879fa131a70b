// The travel rules, as tables to check against the OpenStreetMap wiki. Each is named after its page there. Where the
// wiki leaves a choice, they follow OSRM's profiles. Speeds are km/h, and delays are seconds.

export type Travel = "car" | "bike" | "foot";
export const TRAVELS: readonly Travel[] = ["car", "bike", "foot"];

type Table<Row> = Readonly<Record<string, Row>>;
export type ByTravel<Value> = readonly [car: Value, bike: Value, foot: Value];

export function rowOf<Row>(table: Table<Row>, value: string): Row | undefined {
  return Object.hasOwn(table, value) ? table[value] : undefined;
}

export function columnOf<Value>(row: ByTravel<Value>, travel: Travel): Value {
  return row[travel === "car" ? 0 : travel === "bike" ? 1 : 2];
}

/** Key:highway, and other ways that people use. The usual speeds, or 0 where a tag must give leave. */
export const USUAL_SPEEDS: Table<ByTravel<number>> = {
  motorway: [110, 0, 0],
  motorway_link: [60, 0, 0],
  trunk: [90, 15, 5],
  trunk_link: [50, 15, 5],
  primary: [60, 15, 5],
  primary_link: [40, 15, 5],
  secondary: [50, 15, 5],
  secondary_link: [40, 15, 5],
  tertiary: [40, 15, 5],
  tertiary_link: [30, 15, 5],
  unclassified: [30, 15, 5],
  residential: [30, 15, 5],
  road: [30, 15, 5],
  service: [15, 15, 5],
  living_street: [10, 10, 5],
  track: [15, 12, 5],
  cycleway: [0, 15, 5],
  path: [0, 12, 5],
  bridleway: [0, 0, 5],
  footway: [0, 0, 5],
  pedestrian: [0, 0, 5],
  corridor: [0, 0, 5],
  platform: [0, 0, 5],
  pier: [0, 0, 5],
  crossing: [0, 0, 5],
  elevator: [0, 0, 5],
  steps: [0, 0, 2.5],
  busway: [0, 0, 0],
  bus_guideway: [0, 0, 0],
  bus_stop: [0, 0, 0],
  emergency_bay: [0, 0, 0],
  escape: [0, 0, 0],
  raceway: [0, 0, 0],
  rest_area: [0, 0, 0],
  services: [0, 0, 0],
  via_ferrata: [0, 0, 0],
  ferry: [5, 5, 5],
  shuttle_train: [10, 0, 0],
};
export const SPEEDS_BY_LEAVE: ByTravel<number> = [10, 12, 5];
export const PUSHING_SPEED = 5;

/** Tags other than `highway` that make a way one of the kinds above. */
export const ROUTES = ["ferry", "shuttle_train"];
export const WALKWAYS: Table<string> = { railway: "platform", public_transport: "platform", man_made: "pier" };

/** No leave opens these values of `highway`. */
export const NOT_THERE = ["proposed", "planned", "construction", "abandoned", "disused", "razed", "no"];
/** Key:construction. With any other value, the way is closed. */
export const SMALL_WORKS = ["no", "minor", "widening"];

/** Key:maxspeed. A car drives at the limit, but no faster than this. */
export const TOP_SPEEDS: Table<number> = { living_street: 20, service: 30, track: 30, residential: 80, road: 80 };
export const TOP_SPEED_BY_LEAVE = 20;
export const TOP_SPEED = 140;
/** Where there is no limit. On other roads, a car then has the usual speed. */
export const FREE_SPEEDS: Table<number> = { motorway: 130 };
export const LIMIT_OF_WORD: Table<number> = {
  walk: 7,
  living_street: 10,
  urban: 50,
  rural: 90,
  trunk: 100,
  motorway: 120,
  none: Infinity,
};

const ANY = Infinity;

/** The most that the ground allows. 0 closes the way, whatever leave there is. */
export const TOP_SPEEDS_OF_TAG: Table<Table<ByTravel<number>>> = {
  highway: { steps: [0, 2.5, 2.5] },
  service: { emergency_access: [0, ANY, ANY] },
  impassable: { yes: [0, 0, 0] },
  status: { impassable: [0, 0, 0] },
  surface: {
    compacted: [80, 10, ANY],
    fine_gravel: [80, 10, 3.75],
    paving_stones: [60, 10, ANY],
    bricks: [60, 10, ANY],
    metal: [60, 10, ANY],
    wood: [40, 10, ANY],
    sett: [40, 9, ANY],
    ground: [40, 10, ANY],
    dirt: [40, 8, ANY],
    unpaved: [40, 6, ANY],
    grass: [40, 6, ANY],
    grass_paver: [40, 6, ANY],
    gravel: [40, 6, 3.75],
    pebblestone: [40, 6, 3.75],
    "cobblestone:flattened": [40, 10, ANY],
    cobblestone: [30, 7, ANY],
    unhewn_cobblestone: [30, 7, ANY],
    clay: [30, 6, ANY],
    earth: [20, 6, ANY],
    rock: [20, 6, ANY],
    woodchips: [20, 3, ANY],
    sand: [20, 3, 2.5],
    mud: [10, 3, 2.5],
  },
  tracktype: {
    grade1: [60, ANY, ANY],
    grade2: [20, 10, ANY],
    grade3: [12, 8, ANY],
    grade4: [8, 6, ANY],
    grade5: [5, 5, 4.5],
  },
  smoothness: {
    intermediate: [80, ANY, ANY],
    bad: [40, 10, ANY],
    very_bad: [20, 8, ANY],
    horrible: [10, 5, ANY],
    very_horrible: [5, 4, ANY],
    impassable: [0, 0, ANY],
  },
  sac_scale: {
    strolling: [ANY, ANY, ANY],
    hiking: [ANY, 8, ANY],
    mountain_hiking: [0, 0, 3.5],
    demanding_mountain_hiking: [0, 0, 2.5],
    alpine_hiking: [0, 0, 0],
    demanding_alpine_hiking: [0, 0, 0],
    difficult_alpine_hiking: [0, 0, 0],
  },
};

/** Key:maxheight and Key:maxwidth. What a car needs, in metres. */
export const CAR_SIZE: Table<number> = {
  maxheight: 2,
  "maxheight:physical": 2,
  maxwidth: 1.9,
  "maxwidth:physical": 1.9,
};

/** Key:access. The most specific tag comes first, and decides. */
export const ACCESS_TAGS: ByTravel<readonly string[]> = [
  ["motorcar", "motor_vehicle", "vehicle", "access"],
  ["bicycle", "vehicle", "access"],
  ["foot", "access"],
];

/** From the strictest on. A `Local` way is for getting to a place on it, and not for passing through. */
export const enum Access {
  Closed,
  Local,
  Pushing,
  Open,
}

const OPEN: ByTravel<Access> = [Access.Open, Access.Open, Access.Open];
const LOCAL_FOR_CARS: ByTravel<Access> = [Access.Local, Access.Open, Access.Open];
const CLOSED: ByTravel<Access> = [Access.Closed, Access.Closed, Access.Closed];

/** A value that is not listed closes the way. */
export const ACCESS_OF_VALUE: Table<ByTravel<Access>> = {
  yes: OPEN,
  true: OPEN,
  designated: OPEN,
  official: OPEN,
  permissive: OPEN,
  public: OPEN,
  optional_sidepath: OPEN,
  discouraged: LOCAL_FOR_CARS,
  destination: LOCAL_FOR_CARS,
  customers: LOCAL_FOR_CARS,
  delivery: [Access.Local, Access.Closed, Access.Closed],
  dismount: [Access.Closed, Access.Pushing, Access.Open],
  no: CLOSED,
  false: CLOSED,
  private: CLOSED,
  permit: CLOSED,
  residents: CLOSED,
  agricultural: CLOSED,
  forestry: CLOSED,
  emergency: CLOSED,
  military: CLOSED,
  psv: CLOSED,
  bus: CLOSED,
  use_sidepath: CLOSED,
};
/** These let some vehicles in, but give no leave to drive on a footway. */
export const NO_LEAVE = ["delivery", "customers"];

/** What tags say of access where no tag of the traveller's own does. */
export const IMPLIED_ACCESS: Table<Table<ByTravel<Access>>> = {
  motorroad: { yes: [Access.Open, Access.Closed, Access.Closed] },
  highway: { track: LOCAL_FOR_CARS },
  hov: { designated: LOCAL_FOR_CARS },
  area: { yes: [Access.Closed, Access.Open, Access.Open] },
};

/** The directions in which a way may be taken, as bits. */
export const enum Direction {
  Neither,
  Along,
  Against,
  Both,
}

/** Key:oneway. The most specific tag comes first, and decides. */
export const ONEWAY_TAGS: ByTravel<readonly string[]> = [
  ["oneway:motorcar", "oneway:motor_vehicle", "oneway:vehicle", "oneway"],
  ["oneway:bicycle", "oneway:vehicle", "oneway"],
  ["oneway:foot"],
];

/** A value that is not listed closes the way. */
export const DIRECTION_OF_VALUE: Table<Direction> = {
  yes: Direction.Along,
  true: Direction.Along,
  "1": Direction.Along,
  "-1": Direction.Against,
  reverse: Direction.Against,
  no: Direction.Both,
  false: Direction.Both,
  "0": Direction.Both,
  alternating: Direction.Both,
  reversible: Direction.Neither,
};
export const IMPLIED_ONEWAY: Table<readonly string[]> = { highway: ["motorway"], junction: ["roundabout", "circular"] };

const OPPOSITE = ["opposite", "opposite_lane", "opposite_track", "opposite_share_busway"];

/** Key:cycleway. These let bikes go both ways on a one-way street. */
export const CONTRAFLOW: Table<readonly string[]> = {
  cycleway: OPPOSITE,
  "cycleway:left": OPPOSITE,
  "cycleway:right": OPPOSITE,
  "cycleway:both": OPPOSITE,
  "cycleway:left:oneway": ["-1", "no"],
  "cycleway:right:oneway": ["-1", "no"],
  "bicycle:backward": ["yes", "designated"],
};

const PASSES_ALL: ByTravel<boolean> = [true, true, true];
const STOPS_CARS: ByTravel<boolean> = [false, true, true];
const STOPS_VEHICLES: ByTravel<boolean> = [false, false, true];
const STOPS_ALL: ByTravel<boolean> = [false, false, false];

/** Key:barrier. Who gets past a node that has no access tags. A value that is not listed stops all. */
export const BARRIERS: Table<ByTravel<boolean>> = {
  no: PASSES_ALL,
  arch: PASSES_ALL,
  border_control: PASSES_ALL,
  cattle_grid: PASSES_ALL,
  entrance: PASSES_ALL,
  gate: PASSES_ALL,
  height_restrictor: PASSES_ALL,
  lift_gate: PASSES_ALL,
  sally_port: PASSES_ALL,
  toll_booth: PASSES_ALL,
  block: STOPS_CARS,
  bollard: STOPS_CARS,
  bump_gate: STOPS_CARS,
  bus_trap: STOPS_CARS,
  chain: STOPS_CARS,
  cycle_barrier: STOPS_CARS,
  debris: STOPS_CARS,
  hampshire_gate: STOPS_CARS,
  jersey_barrier: STOPS_CARS,
  kerb: STOPS_CARS,
  log: STOPS_CARS,
  motorcycle_barrier: STOPS_CARS,
  planter: STOPS_CARS,
  rope: STOPS_CARS,
  sliding_gate: STOPS_CARS,
  sump_buster: STOPS_CARS,
  swing_gate: STOPS_CARS,
  wicket_gate: STOPS_CARS,
  "full-height_turnstile": STOPS_VEHICLES,
  horse_stile: STOPS_VEHICLES,
  kissing_gate: STOPS_VEHICLES,
  stile: STOPS_VEHICLES,
  turnstile: STOPS_VEHICLES,
  yes: STOPS_ALL,
  ditch: STOPS_ALL,
  fence: STOPS_ALL,
  hedge: STOPS_ALL,
  retaining_wall: STOPS_ALL,
  wall: STOPS_ALL,
};

/** For some barriers, the tags that make them no obstacle. */
export const LOW_BARRIERS: Table<Table<readonly string[]>> = {
  kerb: { kerb: ["lowered", "flush", "no"], highway: ["crossing"] },
  bollard: { bollard: ["rising"] },
};

export const U_TURN_DELAYS: ByTravel<number> = [20, 20, 0];
export const SIGNAL_DELAYS: ByTravel<number> = [2, 2, 0];
/** At a junction, the delay of a turn by at least so many degrees. */
export const TURN_DELAYS: readonly (readonly [degrees: number, delays: ByTravel<number>])[] = [
  [120, [7, 6, 0]],
  [60, [4, 3, 0]],
  [35, [1, 1, 0]],
];
