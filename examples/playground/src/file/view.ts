// Your map: shows an opened file, and routes between two clicks.
import type { Graph, Grid, Path, Point } from "wayfare";
import { byId, formatNumber, showInformation, type View, whyNoPath } from "../page.js";
import { COLOURS, Stage } from "../stage.js";
import { listenForGestures } from "./gestures.js";
import { hideError, showError, showWarnings } from "./notices.js";
import { type OpenedMap, readFiles } from "./read.js";
import { type Endpoint, type Scene, sceneOf } from "./scenes.js";
import { zoomIn } from "./zoom.js";

const HINTS = ["Click where to start. Drag to move the map.", "Now click where to go.", "Click again for a new route."];
const PINS = [
  { label: "A", colour: COLOURS.text },
  { label: "B", colour: COLOURS.gold },
];

export function createFileView(): View & { open(files: File[]): Promise<void> } {
  const canvas = byId<HTMLCanvasElement>("file-canvas");
  const stage = new Stage(canvas);
  let shown: { map: Graph | Grid; scene: Scene } | undefined;
  /** Only the last may be on a wall. */
  let ends: Endpoint[] = [];
  let line: Point[] = [];
  /** The files that were opened last. They win over any that are still being read. */
  let latest: File[] | undefined;

  function setEnds(picked: Endpoint[]): void {
    const { map, scene } = shown!;
    ends = picked;
    const start = performance.now();
    const path = ends.length === 2 ? map.findPath(ends[0].place, ends[1].place) : undefined;
    showOutcome(path, performance.now() - start);
    line = path ? scene.lineOf(path) : [];
    stage.stale = true;
  }

  function showOutcome(path: Path | undefined, milliseconds: number): void {
    const [status, hint] = [byId("file-status"), byId("file-hint")];
    if (ends.at(-1)?.isWall) {
      status.textContent = `${PINS[ends.length - 1].label} is on a wall`;
      hint.textContent = `${status.textContent}. Click an open cell instead.`;
    } else {
      status.textContent = path ? `${path.status} in ${formatNumber(milliseconds, 1)} ms` : "";
      hint.textContent = [path && whyNoPath(path), HINTS[ends.length]].filter(Boolean).join(". ");
    }
    showInformation("file-info", path?.info);
  }

  /** A click takes the place of a pin that is on a wall. After a whole route, it starts another. */
  function putEnd(at: Point): void {
    hideError();
    const kept = ends.filter(({ isWall }) => !isWall);
    setEnds([...(kept.length === 1 ? kept : []), shown!.scene.pick(at)]);
  }

  /** Takes the map over. If it cannot be drawn, this throws and changes nothing on the page. */
  function show(opened: OpenedMap): void {
    const { name, map } = opened;
    let scene: Scene;
    try {
      scene = sceneOf(map);
    } catch (cause) {
      map.dispose();
      throw cause;
    }
    shown?.map.dispose();
    shown = { map, scene };
    byId("file-empty").hidden = true;
    for (const id of ["file-canvas", "zoom", "file-hint", "file-result"]) byId(id).hidden = false;
    byId("file-name").textContent = name;
    byId("file-summary").textContent = scene.summary;
    showWarnings(opened);
    stage.show(scene);
    setEnds([]);
  }

  /** Files that cannot be read leave the last map and its warnings as they are. */
  async function open(files: File[]): Promise<void> {
    latest = files;
    hideError();
    try {
      const opened = await readFiles(files);
      if (files === latest) show(opened);
      else opened.map.dispose();
    } catch (cause) {
      if (files === latest) showError(files, cause);
    }
  }

  listenForGestures(stage, putEnd);
  canvas.onfocus = canvas.onblur = () => (stage.stale = true);
  byId("zoom-in").onclick = () => zoomIn(stage, 2, [line, ...ends.map(({ pin }) => [pin])]);
  byId("zoom-out").onclick = () => stage.zoom(0.5);

  return {
    open,
    leave: hideError,
    frame() {
      if (!shown) return;
      stage.refit();
      if (!stage.stale) return;
      stage.clear(() => shown!.scene.paint(stage));
      stage.route(line);
      ends.forEach(({ pin, isWall }, i) => stage.pin(pin, PINS[i].label, isWall ? COLOURS.rose : PINS[i].colour));
      if (canvas.matches(":focus-visible")) stage.pin(stage.pointAt(), "+", COLOURS.mint, 8);
    },
  };
}
