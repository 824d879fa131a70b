// Small maps of every kind, with terrain, modes and columns, for tests that mix edits and options.
import fc from "fast-check";
import { GridModel } from "./grid-model.js";
import { diceFrom, property, seeds, withMap } from "./property.js";
import { MODES, randomEdit, TERRAINS } from "./random-edits.js";
import { anyGraph } from "./random-graphs.js";
import { EQUAL_COSTS, grids, HEXES, MIXED_COSTS, MOVEMENTS } from "./random-grids.js";

function furnish([plain, seed]) {
  const [model, dice] = [plain.clone(), diceFrom(seed)];
  if (model instanceof GridModel) {
    if (dice.chance(0.6)) model.terrain = model.costs.map(() => (dice.chance(0.6) ? 0 : dice.pick(TERRAINS)));
  } else {
    if (dice.chance(0.5))
      model.setColumn(
        "modes",
        model.edges.map(() => dice.pick(MODES) || 7),
      );
    if (dice.chance(0.6))
      model.setColumn(
        "money",
        model.edges.map(() => dice.below(9)),
      );
  }
  for (let count = dice.pick([0, 0, 4, 25]); count > 0; count--) {
    const { method, args } = randomEdit(model, dice);
    model[method](...args);
  }
  return model;
}

const furnished = (models) => fc.tuple(models, seeds).map(furnish);
const gridsWith = (movements) =>
  furnished(grids({ palette: fc.oneof(EQUAL_COSTS, MIXED_COSTS), movement: fc.constantFrom(...movements) }));

export const WORLDS = { graphs: furnished(anyGraph), squares: gridsWith(MOVEMENTS), hexes: gridsWith(HEXES) };

/** Declares a property for each kind of map. `check` gets `{ map, model, dice }`, and may edit both map and model. */
export function inWorlds(name, runs, check, kinds = Object.keys(WORLDS)) {
  for (const kind of kinds) {
    property(`${name}, on ${kind}`, fc.tuple(WORLDS[kind], seeds), runs, ([model, seed]) =>
      withMap(model, (map) => check({ map, model: model.clone(), dice: diceFrom(seed) })),
    );
  }
}
