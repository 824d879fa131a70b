// Agents on maps that are edited while they walk, and crowds that are saved and loaded meanwhile.
import { describe, expect } from "vitest";
import { PathFlags } from "wayfare";
import { Crowd } from "wayfare/crowd";
import { diceFrom, property, seeds } from "../support/property.js";
import { positionOf, tryToAdd, WORLDS } from "./worlds.js";

const CASES = [...Object.keys(WORLDS).map((kind) => [kind, false]), ["squares", true], ["meshes", true]];

/** A call that can be made on any copy of a game, whose agents are `ids`. */
function anyCall(dice, draw, ids) {
  const some = () => ids.filter(() => dice.chance(0.6));
  const calls = [
    (at = draw.start(), options = { speed: draw.speed(), query: draw.query() }) =>
      ({ crowd }) =>
        tryToAdd(crowd, at, options),
    (group = some(), target = draw.target()) =>
      ({ crowd }) =>
        crowd.goTo(group, target),
    (edit = draw.edit()) =>
      ({ map }) =>
        void edit(map),
    (seconds = dice.pick([0, 0.1, 0.7]), expansions = dice.pick([0, 3, 20, 1000])) =>
      ({ crowd }) =>
        crowd.update(seconds, { expansions }),
    (id = dice.pick(ids), method = dice.pick(["stop", "remove"])) =>
      ({ crowd }) =>
        void (id === undefined || crowd[method](id)),
  ];
  return calls[dice.pick([0, 0, 0, 1, 1, 2, 2, 3, 3, 3, 3, 4])]();
}

const stateOf = ({ crowd }) =>
  [crowd.positions, crowd.velocities, crowd.states, crowd.arrived, crowd.failed].join(" | ");
const idsOf = (crowd) => [...crowd.states.keys()].filter((id) => crowd.has(id));

describe.each(CASES)("on %s, avoidance %s", (kind, avoidance) => {
  property("a loaded crowd goes on as one that was never saved", seeds, 20, (seed) => {
    const dice = diceFrom(seed);
    const { map, ...draw } = WORLDS[kind](dice);
    const copyOf = (game) => {
      const copy = game.map.constructor.fromBytes(game.map.toBytes());
      return { map: copy, crowd: Crowd.fromBytes(copy, game.crowd.toBytes()) };
    };
    const original = { map, crowd: new Crowd(map, { avoidance }) };
    let loaded = copyOf(original);
    for (let turn = 0; turn < 60; turn++) {
      const call = anyCall(dice, draw, idsOf(original.crowd));
      expect(call(loaded)).toBe(call(original));
      expect(stateOf(loaded)).toBe(stateOf(original));
      if (!dice.chance(0.3)) continue;
      const before = loaded;
      loaded = copyOf(before);
      before.map.dispose();
    }
    for (const id of idsOf(original.crowd)) {
      expect(loaded.crowd.infoOf(id)).toEqual(original.crowd.infoOf(id));
      expect(loaded.crowd.pathOf(id)?.points).toEqual(original.crowd.pathOf(id)?.points);
    }
    [map, loaded.map].forEach((each) => each.dispose());
  });

  property("whatever was edited, each trip ends once, and at its target if there is a path", seeds, 100, (seed) => {
    const dice = diceFrom(seed);
    const { map, ...draw } = WORLDS[kind](dice);
    const crowd = new Crowd(map, { avoidance });
    const [from, to, query] = [draw.start(), draw.target(), draw.query()];
    const id = tryToAdd(crowd, from, { query, speed: draw.speed() });
    if (id === undefined) return map.dispose();
    crowd.goTo(id, to);
    const ends = [];
    for (let frame = 0; frame < 3000 && ends.length === 0; frame++) {
      const isEdited = frame < 8 && dice.chance(0.6);
      if (isEdited) draw.edit()(map);
      crowd.update(0.4, { expansions: frame < 8 ? dice.pick([2, 1000]) : 1000 });
      ends.push(...Array.from(crowd.arrived, () => "arrived"), ...Array.from(crowd.failed, () => "failed"));
      if (kind === "graphs") expect(crowd.edgeLoads.reduce((sum, load) => sum + Math.abs(load))).toBeLessThan(2);
      if (ends[0] === "failed" && frame >= 8 && kind !== "graphs") {
        const at = positionOf(crowd, id);
        expect(map.isReachable(kind === "meshes" ? at : { x: Math.round(at.x), y: Math.round(at.y) }, to, query)).toBe(
          false,
        );
      }
    }
    expect(ends).toHaveLength(1);
    expect(crowd.states[id]).toBe(ends[0] === "arrived" ? PathFlags.Complete : PathFlags.Failed);
    const [at, end] = [positionOf(crowd, id), crowd.pathOf(id)?.points.at(-1)];
    if (ends[0] === "arrived") expect(Math.hypot(at.x - end.x, at.y - end.y)).toBeLessThan(avoidance ? 1 : 1e-3);
    crowd.update(1);
    expect(crowd.arrived.length + crowd.failed.length).toBe(0);
    map.dispose();
  });
});
