// Search: paint a grid, and watch a search cross it.
import type { Algorithm } from "wayfare";
import { byId, chosen, prefersStillness, type View } from "../page.js";
import { Stage } from "../stage.js";
import { drawSearch } from "./draw.js";
import { listenToInput } from "./input.js";
import { type Level, makeLevel } from "./levels.js";
import { Playback } from "./playback.js";
import { showReadings } from "./readings.js";

/** The first picture already shows this many expansions. */
const HEAD_START = 60;

export function createSearchView(): View {
  const canvas = byId<HTMLCanvasElement>("search-canvas");
  const stage = new Stage(canvas);
  const levels = byId<HTMLSelectElement>("level");
  let playback = new Playback(openLevel(), chosen<Algorithm>("algorithm"));
  const input = listenToInput(
    stage,
    () => playback.level,
    () => change(() => playback.refresh()),
  );

  function openLevel(): Level {
    const level = makeLevel(levels.value, { width: canvas.clientWidth, height: canvas.clientHeight });
    stage.show(level.grid);
    return level;
  }

  function change(action: () => void): void {
    action();
    stage.stale = true;
  }

  function play(level: Level): void {
    playback.search.dispose();
    change(() => (playback = new Playback(level, chosen<Algorithm>("algorithm"))));
  }

  byId("algorithm").onchange = () => play(playback.level);
  levels.onchange = () => {
    const old = playback.level.grid;
    input.reset();
    play(openLevel());
    old.dispose();
  };
  byId("play").onclick = () => change(() => playback.toggle());
  byId("step").onclick = () => change(() => playback.step());

  // A finger cannot hover, so it reads by tapping, and edits only once a tool is chosen.
  if (matchMedia("(any-pointer: coarse)").matches) byId<HTMLInputElement>("read").checked = true;
  playback.advance(prefersStillness ? Infinity : HEAD_START);
  return {
    frame(seconds) {
      const speed = 2 ** byId<HTMLInputElement>("speed").valueAsNumber;
      if (playback.isRunning) change(() => playback.advance(seconds * speed));
      stage.refit();
      if (!stage.stale) return;
      drawSearch(stage, playback, input.cursor);
      showReadings(playback, input.cursor);
    },
  };
}
