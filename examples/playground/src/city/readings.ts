// The city's figures. Times are means since the last reading.
import { formatNumber, showFields } from "../page.js";
import type { City } from "./city.js";
import { WATCHED } from "./detours.js";

const READING_MS = 400;

export class Readings {
  #since = performance.now();
  #frames = 0;
  #updateMs = 0;

  restart(): void {
    this.#since = performance.now();
    this.#frames = this.#updateMs = 0;
  }

  countFrame(city: City, updateMs: number): void {
    this.#frames++;
    this.#updateMs += updateMs;
    if (performance.now() - this.#since > READING_MS) this.show(city);
  }

  show({ traffic, detours, jams, addedRoads }: City): void {
    const mean = (ms: number): string => (this.#frames > 0 ? `${formatNumber(ms / this.#frames, 1)} ms` : "–");
    const { moving, waiting, stranded } = traffic.census();
    const loads = traffic.crowd.edgeLoads;
    const onAddedRoads = addedRoads.reduce((sum, edge) => sum + loads[edge], 0);
    showFields("city-stats", {
      "Frame time": mean(performance.now() - this.#since),
      "Routing and moving": mean(this.#updateMs),
    });
    showFields("city-traffic", {
      agents: formatNumber(traffic.crowd.size),
      "on their way": formatNumber(moving),
      "waiting for a route": formatNumber(waiting),
      "without a way": formatNumber(stranded),
      "on your roads": formatNumber(onAddedRoads),
      "trips finished": formatNumber(traffic.trips),
      [`detours among ${WATCHED}`]: formatNumber(detours.count),
      "jammed roads": formatNumber(jams.length),
    });
    this.restart();
  }
}
