// City: a Crowd of up to a million, with jams, bridges to close and roads to add.
import { byId, prefersStillness, type View } from "../page.js";
import { Stage } from "../stage.js";
import { City } from "./city.js";
import { drawCity } from "./draw.js";
import { planCity } from "./plan.js";
import { Readings } from "./readings.js";
import { listenToRoadworks } from "./roadworks.js";
import { listenToSaves, type Save } from "./saves.js";
import { listenToSettings, readSettings, showSettings } from "./settings.js";

export function createCityView(): View {
  const stage = new Stage(byId<HTMLCanvasElement>("city-canvas"));
  const plan = planCity();
  const readings = new Readings();
  let city = new City(plan);
  let paused = prefersStillness;
  /** The counts of the last frame, while paused. Agents still come, go and get routes then. */
  let lastCensus = "";

  function setPaused(value: boolean): void {
    paused = value;
    byId("city-pause").textContent = paused ? "Play" : "Pause";
  }

  function restore(save: Save): number {
    const old = city;
    city = new City(plan, save);
    old.dispose();
    showSettings(save.settings);
    roadworks.show();
    readings.restart();
    readings.show(city);
    return city.traffic.crowd.size;
  }

  function censusHasChanged(): boolean {
    const before = lastCensus;
    lastCensus = JSON.stringify(city.traffic.census());
    return lastCensus !== before;
  }

  const roadworks = listenToRoadworks(stage, plan, () => city);
  listenToSaves(() => ({ ...city.toBytes(), settings: readSettings() }), restore);
  listenToSettings(() => {
    city.clearJams();
    stage.stale = true;
  });
  byId("city-pause").onclick = () => setPaused(!paused);
  setPaused(paused);
  stage.show(plan);
  readings.show(city);
  return {
    enter: () => readings.restart(),
    frame(seconds) {
      const start = performance.now();
      city.update(paused ? 0 : seconds, readSettings());
      readings.countFrame(city, performance.now() - start);
      stage.refit();
      if (!paused || stage.stale || censusHasChanged()) drawCity(stage, city, roadworks.start());
    },
  };
}
