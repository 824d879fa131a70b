// Fields to compare, and what they say.
import { routeOf } from "./answer.js";
import { randomEnds, randomRules } from "./random-queries.js";

/** `{ ends, query, reversed }` for a field on a model. */
export function randomFieldQuery(model, dice) {
  const reversed = dice.chance(0.5);
  const query = randomRules(model, dice);
  delete query[reversed ? "heading" : "footprint"];
  const ends = randomEnds(model.network(query), dice);
  Object.assign(query, dice.some(0.2, { maxCost: () => dice.below(20), maxExpanded: () => dice.below(30) }));
  return { ends, query, reversed };
}

export const fieldOf = (owner, { ends, query, reversed }) => owner[reversed ? "fieldTo" : "fieldFrom"](ends, query);

/** All that a field lists, and what it says of some places, as plain data. */
export function answersOf(field, places) {
  const answers = places.map((place) => [field.costAt(place), field.next(place), routeOf(field.path(place))]);
  return { nodes: field.nodes, costs: field.costs, answers };
}
