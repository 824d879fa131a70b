// Your map: shows an opened file, and routes between two clicks.
import type { Graph, Grid, Point } from "wayfare";
import { byId, formatNumber, messageOf, showInformation, type View, whyNoPath } from "../page.js";
import { ARROWS, COLOURS, Stage } from "../stage.js";
import { mainOf, readFiles } from "./read.js";
import { type Scene, sceneOf } from "./scenes.js";

const HINTS = ["Click where to start. Drag to move the map.", "Now click where to go.", "Click again for a new route."];
/** In CSS pixels: a press that moves less is a click, and an arrow key moves the map this far. */
const [CLICK_SLACK, ARROW_STEP] = [6, 24];

export function createFileView(): View & { open(files: File[]): Promise<void> } {
  const canvas = byId<HTMLCanvasElement>("file-canvas");
  const stage = new Stage(canvas);
  let shown: { map: Graph | Grid; scene: Scene } | undefined;
  let ends: ReturnType<Scene["pick"]>[] = [];
  let line: Point[] = [];
  let press: { last: PointerEvent; moved: number } | undefined;

  function setEnds(picked: typeof ends): void {
    const { map, scene } = shown!;
    ends = picked;
    const start = performance.now();
    const path = ends.length === 2 ? map.findPath(ends[0].place, ends[1].place) : undefined;
    byId("file-status").textContent = path ? `${path.status} in ${formatNumber(performance.now() - start, 1)} ms` : "";
    byId("file-hint").textContent = [path && whyNoPath(path), HINTS[ends.length]].filter(Boolean).join(". ");
    showInformation("file-info", path?.info);
    line = path ? scene.lineOf(path) : [];
    stage.stale = true;
  }

  function putEnd(at: Point): void {
    setEnds([...(ends.length === 1 ? ends : []), shown!.scene.pick(at)]);
  }

  /** A file that cannot be read leaves the last map as it is. */
  async function open(files: File[]): Promise<void> {
    const { name } = mainOf(files);
    const error = byId("file-error");
    try {
      const map = await readFiles(files);
      const scene = sceneOf(map);
      shown?.map.dispose();
      shown = { map, scene };
    } catch (cause) {
      error.textContent = `Could not read ${name}: ${messageOf(cause)}`;
      error.hidden = false;
      return;
    }
    error.hidden = byId("file-empty").hidden = true;
    for (const id of ["file-canvas", "zoom", "file-hint", "file-result"]) byId(id).hidden = false;
    byId("file-name").textContent = name;
    byId("file-summary").textContent = shown.scene.summary;
    stage.show(shown.scene);
    setEnds([]);
  }

  canvas.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    press = { last: event, moved: 0 };
  };
  canvas.onpointermove = (event) => {
    if (!press || !event.isPrimary) return;
    const [x, y] = [event.clientX - press.last.clientX, event.clientY - press.last.clientY];
    press = { last: event, moved: press.moved + Math.hypot(x, y) };
    if (press.moved > CLICK_SLACK) stage.pan(x, y);
  };
  canvas.onpointerup = (event) => {
    if (press && event.isPrimary && press.moved <= CLICK_SLACK) putEnd(stage.pointAt(event));
    press = undefined;
  };
  canvas.onpointercancel = () => (press = undefined);
  canvas.onwheel = (event) => {
    event.preventDefault();
    stage.zoom(Math.exp(-event.deltaY / 400), stage.pointAt(event));
  };
  canvas.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (arrow) stage.pan(-arrow.x * ARROW_STEP, -arrow.y * ARROW_STEP);
    else if (event.key === " " || event.key === "Enter") putEnd(stage.pointAt());
    else return;
    event.preventDefault();
  };
  canvas.onfocus = canvas.onblur = () => (stage.stale = true);
  byId("zoom-in").onclick = () => stage.zoom(2);
  byId("zoom-out").onclick = () => stage.zoom(0.5);

  return {
    open,
    frame() {
      if (!shown) return;
      stage.refit();
      if (!stage.stale) return;
      stage.clear(() => shown!.scene.paint(stage));
      stage.route(line);
      ends.forEach(({ pin }, i) => stage.pin(pin, "AB"[i], i === 0 ? COLOURS.text : COLOURS.gold));
      if (canvas.matches(":focus-visible")) stage.pin(stage.pointAt(), "+", COLOURS.mint, 8);
    },
  };
}
