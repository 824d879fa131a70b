// Gathers what the GeoJSON reader leaves out or cannot interpret, and warns once of each kind.
import { show } from "../../base/errors.js";
import { andMore, type Remedy, type Warn, type WarningCode } from "../../base/warnings.js";
import type { Properties } from "./lines.js";
import { directionOf, speedLimitOf, type Tags, tagsOf } from "./tags.js";
import { accessTagOf, isKnownAccess, isKnownHighway, type Travel } from "./travel.js";

const BY_EDGE = { option: "edge", advice: "to decide yourself, pass an edge function" };

interface Doubt {
  code: WarningCode;
  /** The first feature, and what is said of it. */
  name: string;
  problem: string;
  remedy: Remedy;
  count: number;
}

export class Doubts {
  readonly #warn: Warn;
  readonly #doubtOfKind = new Map<string, Doubt>();

  constructor(warn: Warn) {
    this.#warn = warn;
  }

  /** For a line that `travel` has judged. */
  seeTags(name: string, tags: Tags, travel: Travel, hasHighways: boolean, isKept: boolean): void {
    const unknown = (tag: string, outcome: string, remedy: Remedy = BY_EDGE): void =>
      this.#note(tag, "ignored-value", name, `has the unknown ${tag} ${show(tags(tag).join(";"))}, ${outcome}`, remedy);
    if (!hasHighways) {
      this.#note(
        "highway",
        "missing-value",
        name,
        "has no highway tag, so it is taken as a road that is open to all",
        BY_EDGE,
      );
    }
    if (!isKept) {
      if (!tags("highway").every(isKnownHighway))
        unknown("highway", "so it is left out", { advice: "retag it if it is a road" });
      return;
    }
    const access = accessTagOf(tags, travel);
    if (!tags(access).every(isKnownAccess)) unknown(access, "so it is open");
    if (travel !== "foot" && tags("oneway").length > 0 && directionOf(tags("oneway")) === undefined) {
      unknown("oneway", "which is not read");
    }
    if (travel === "car" && tags("maxspeed").length > 0 && speedLimitOf(tags("maxspeed")) === undefined) {
      unknown("maxspeed", "so it has the usual speed");
    }
  }

  /** For a line whose properties nothing reads. */
  seeUnread(name: string, properties: Properties): void {
    const values = tagsOf(properties)("oneway");
    if (values.length === 0 || directionOf(values) === 0) return;
    const remedy = { option: "travel", advice: "set travel, or pass an edge function" };
    this.#note("oneway", "direction", name, "has a oneway tag, but is read as two-way", remedy);
  }

  seePolygon(name: string, properties: Properties): void {
    if (tagsOf(properties)("highway").length === 0) return;
    this.#note("polygon", "ignored-shapes", name, "is a highway, but a polygon, so it is left out", {
      advice: "export it as a line",
    });
  }

  report(lineCount: number): void {
    for (const { code, name, problem, remedy, count } of this.#doubtOfKind.values()) {
      this.#warn(code, `In the GeoJSON, ${name}${andMore(count)} ${problem}`, remedy);
    }
    if (lineCount > 0) return;
    const advice = "export the layer of lines, since points and polygons are left out";
    this.#warn("ignored-shapes", "The GeoJSON has no lines, so the graph is empty", { advice });
  }

  #note(kind: string, code: WarningCode, name: string, problem: string, remedy: Remedy): void {
    const doubt = this.#doubtOfKind.get(kind);
    if (doubt) doubt.count++;
    else this.#doubtOfKind.set(kind, { code, name, problem, remedy, count: 1 });
  }
}
