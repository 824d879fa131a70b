// Your map: shows an opened file, and routes between two clicks.
import { Grid } from "wayfare";
import { NavMesh } from "wayfare/navmesh";
import { byId, chosen, painted, type View } from "../page.js";
import { COLOURS, Stage } from "../stage.js";
import { listenForGestures } from "./gestures.js";
import { graphScene } from "./graph-scene.js";
import { gridScene } from "./grid-scene.js";
import { meshScene } from "./mesh-scene.js";
import { hideError, showError, showWarnings } from "./notices.js";
import { type OpenedMap, readFiles } from "./read.js";
import { type Travel, TRAVELS } from "./streets/read.js";
import { streetScene } from "./streets/scene.js";
import { StreetTrip } from "./streets/trip.js";
import { Trip } from "./trip.js";
import { zoomIn } from "./zoom.js";

/** Reading holds the page up. From this size on, the page says so first. */
const SLOW_BYTES = 50_000;

/** Takes the map over. If it cannot be drawn, this throws. */
function tripOn(stage: Stage, { map, isStreets, travel }: OpenedMap): Trip {
  try {
    if (map instanceof Grid) return new Trip(stage, map, gridScene(map));
    if (map instanceof NavMesh) return new Trip(stage, map, meshScene(map));
    return isStreets ? new StreetTrip(stage, map, streetScene(map, travel)) : new Trip(stage, map, graphScene(map));
  } catch (cause) {
    map.dispose();
    throw cause;
  }
}

export function createFileView(): View & { open(files: File[]): Promise<void> } {
  const canvas = byId<HTMLCanvasElement>("file-canvas");
  const stage = new Stage(canvas);
  let shown: { files: File[]; travel?: Travel; trip: Trip } | undefined;
  /** The reading that began last, until it ends. It wins over any earlier one. */
  let latest: { files: File[] } | undefined;

  function show(files: File[], opened: OpenedMap): void {
    const trip = tripOn(stage, opened);
    const before = files === shown?.files ? shown.trip : undefined;
    shown?.trip.dispose();
    shown = { files, travel: opened.travel, trip };
    byId("file-empty").hidden = true;
    for (const id of ["file-canvas", "zoom", "file-hint", "file-result"]) byId(id).hidden = false;
    byId("file-tools").hidden = !opened.travel;
    byId("file-name").textContent = opened.name;
    byId("file-summary").textContent = trip.scene.summary;
    showWarnings(opened);
    if (trip instanceof StreetTrip && before instanceof StreetTrip) trip.start(before);
    else trip.start();
  }

  /** Files that cannot be read leave the last map, its mode and its warnings as they are. */
  async function open(files: File[]): Promise<void> {
    const reading = (latest = { files });
    const travel = chosen<Travel>("travel");
    hideError();
    try {
      if (files.some(({ size }) => size >= SLOW_BYTES)) {
        byId("file-busy").hidden = false;
        await painted();
        if (reading !== latest) return;
      }
      // A new file opens even if it has nothing for the mode that happens to be chosen.
      const opened = await readFiles(files, files === shown?.files ? [travel] : [...new Set([travel, ...TRAVELS])]);
      if (reading === latest) show(files, opened);
      else opened.map.dispose();
    } catch (cause) {
      if (reading === latest) showError(files, cause);
    }
    if (reading !== latest) return;
    latest = undefined;
    byId("file-busy").hidden = true;
    for (const input of byId("travel").querySelectorAll("input"))
      input.checked = input.value === (shown?.travel ?? travel);
  }

  listenForGestures(stage, (at) => {
    hideError();
    shown!.trip.click(at);
  });
  canvas.onfocus = canvas.onblur = () => (stage.stale = true);
  byId("travel").onchange = () => open((latest ?? shown!).files);
  byId("zoom-in").onclick = () => zoomIn(stage, 2, [shown!.trip.line, ...shown!.trip.ends.map(({ pin }) => [pin])]);
  byId("zoom-out").onclick = () => stage.zoom(0.5);

  return {
    open,
    leave: hideError,
    frame() {
      if (!shown) return;
      const { trip } = shown;
      stage.refit();
      if (!stage.stale) return;
      stage.clear(() => trip.paintBackdrop());
      trip.paint();
      if (canvas.matches(":focus-visible")) stage.pin(stage.pointAt(), "+", COLOURS.mint, 8);
    },
  };
}
