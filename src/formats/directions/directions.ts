import { invalid, unsupported } from "../../base/errors.js";
import type { Path } from "../../index.js";
import { ITINERARY, type ItineraryLeg, type WithItinerary } from "../../records/itinerary.js";
import { Course } from "./course.js";
import { decisionsOn } from "./decisions.js";
import { arrivalText, decisionText, departureText, nameOf } from "./text.js";
import type { Maneuver } from "./types.js";

/** Leaves out the fields that have no value. */
const tidy = (maneuver: Maneuver): Maneuver =>
  Object.fromEntries(Object.entries(maneuver).filter(([, value]) => value !== undefined)) as Maneuver;

function maneuversOn(leg: ItineraryLeg, arrival: string): Maneuver[] {
  const { steps, start } = leg;
  const still = (type: Maneuver["type"], name: string | undefined, point: Maneuver["point"], text: string): Maneuver =>
    tidy({ type, name, point: { ...point }, distance: 0, duration: 0, text });
  if (steps.length === 0) {
    return [
      still("depart", undefined, start, departureText(undefined, undefined)),
      still("arrive", undefined, start, arrival),
    ];
  }

  const course = new Course(leg);
  const { streets } = course;
  const bearing = course.metresBetween(0, steps.length) > 0 ? course.bearingAfter(course.first) : undefined;
  const maneuvers = decisionsOn(course).map((decision, i, all) => {
    const { type, modifier, exit, first, last } = decision;
    const own = steps.slice(first, all[i + 1]?.first);
    const [told, street, next] = [i - 1, i, i + 1].map((each) => streets[all[each]?.last ?? last]);
    return tidy({
      type,
      modifier,
      exit,
      name: nameOf(street),
      point: { ...steps[first].points[0] },
      distance: own.reduce((sum, { distance }) => sum + distance, 0),
      duration: own.reduce((sum, { duration }) => sum + duration, 0),
      text:
        type === "depart"
          ? departureText(street, bearing)
          : decisionText(decision, { from: streets[first - 1] ?? street, street, told, next }),
    });
  });
  return [...maneuvers, still("arrive", nameOf(streets[course.last]), steps.at(-1)!.points.at(-1)!, arrival)];
}

/**
 * Turn-by-turn directions for a path on a graph with coordinates: a maneuver for each real decision, from `"depart"` to
 * `"arrive"`, and so for each leg of a route through stops. Names and kinds of road come from OpenStreetMap's tags in
 * the edges' `properties`. Empty if there is no path.
 */
export function directionsOf(path: Path): Maneuver[] {
  if (typeof path !== "object" || path === null || !(ITINERARY in path)) {
    throw invalid("path", "a path that a map has returned", path);
  }
  if (path.status !== "found" && !path.partial) return [];
  return (path as WithItinerary)[ITINERARY]().flatMap((leg, i, legs) => {
    if (!leg) throw unsupported("directionsOf needs a path on a graph with coordinates, to tell roads and turns apart");
    return maneuversOn(leg, arrivalText(i + 1 < legs.length ? i + 1 : undefined, path.partial));
  });
}
