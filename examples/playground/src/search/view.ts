// Search: paint a grid, and watch a search cross it.
import { type Algorithm, type Point, type Search, WayfareError } from "wayfare";
import { byId, chosen, formatNumber, prefersStillness, showFields, showInformation, type View } from "../page.js";
import { ARROWS, Stage } from "../stage.js";
import { drawSearch } from "./draw.js";
import { makeLevel, MUD } from "./levels.js";

const BRUSHES = { wall: Infinity, mud: MUD, erase: 1 };
const ENDS = ["from", "to"] as const;
const STATUSES = ["unvisited", "open", "closed"];
/** The first picture already shows this many expansions. */
const HEAD_START = 60;

type Tool = keyof typeof BRUSHES | (typeof ENDS)[number];

const clamp = (value: number, count: number): number => Math.max(0, Math.min(count - 1, Math.floor(value)));

export function createSearchView(): View {
  const canvas = byId<HTMLCanvasElement>("search-canvas");
  const stage = new Stage(canvas);
  const cellPixels = Math.max(16, canvas.clientWidth / 44);
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
    Math.max(12, Math.round(side / cellPixels)),
  );
  const levels = byId<HTMLSelectElement>("level");
  let level = makeLevel(levels.value, { width, height });
  let search: Search | undefined;
  let cursor: Point | undefined;
  let held: Tool | undefined;
  let playing = true;
  /** Expansions that time has earned and the search has not yet made. */
  let owed = 0;

  function restart(expansions: number): void {
    search?.dispose();
    search = undefined;
    try {
      search = level.grid.createSearch(level.from, level.to, { algorithm: chosen<Algorithm>("algorithm") });
      search.step(expansions);
    } catch (error) {
      if (!(error instanceof WayfareError)) throw error;
      byId("search-reason").textContent = error.message;
    }
    byId("search-refusal").hidden = search !== undefined;
    stage.stale = true;
  }

  function replay(): void {
    playing = true;
    restart(0);
  }

  /** Uses a tool along a line, since a quick pointer skips cells. The answer follows at once. */
  function use(tool: Tool, start: Point, end: Point): void {
    const steps = Math.max(Math.abs(end.x - start.x), Math.abs(end.y - start.y), 1);
    for (let i = 0; i <= steps; i++) {
      const x = Math.round(start.x + ((end.x - start.x) * i) / steps);
      const y = Math.round(start.y + ((end.y - start.y) * i) / steps);
      if (tool === "from" || tool === "to") {
        if (level.grid.getCost(x, y) < Infinity) level[tool] = { x, y };
      } else if (!ENDS.some((name) => level[name].x === x && level[name].y === y)) {
        level.grid.setCost(x, y, BRUSHES[tool]);
      }
    }
    restart(Infinity);
  }

  function moveCursor({ x, y }: Point): Point {
    stage.stale = true;
    return (cursor = { x: clamp(x, width), y: clamp(y, height) });
  }

  /** The end whose pin is under the pointer. A finger gets more room. */
  function endAt(event: PointerEvent): Tool | undefined {
    const { x, y } = stage.pointAt(event);
    const reach = ((event.pointerType === "touch" ? 22 : 13) * stage.ratio) / stage.scale;
    return ENDS.find((name) => Math.hypot(level[name].x + 0.5 - x, level[name].y + 0.5 - y) < reach);
  }

  function showReadings(): void {
    const { x, y } = cursor ?? level.to;
    const state = search?.states.get(y * width + x);
    byId("record-cell").textContent = `node ${y * width + x} at ${x}, ${y}`;
    showFields("record", {
      gCost: state ? formatNumber(state.gCost, 2) : "–",
      parentId: String(state?.parentId ?? "–"),
      status: state ? STATUSES[state.status] : "–",
    });
    const outcome = search?.path ? `${search.path.status} after` : "expanded";
    byId("search-status").textContent = search ? `${outcome} ${formatNumber(search.expanded)}` : "refused";
    showInformation("search-info", search?.path?.info);
    byId("play").textContent = !search || search.path ? "Replay" : playing ? "Pause" : "Play";
  }

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    held = endAt(event) ?? chosen<Tool>("tool");
    const cell = moveCursor(stage.pointAt(event));
    use(held, cell, cell);
  };
  canvas.onpointermove = (event) => {
    const before = cursor;
    const cell = moveCursor(stage.pointAt(event));
    if (held) use(held, before ?? cell, cell);
    canvas.style.cursor = endAt(event) ? "grab" : "";
  };
  canvas.onpointerup = canvas.onpointercancel = () => (held = undefined);
  canvas.onpointerleave = (event) => {
    if (event.pointerType === "mouse") cursor = undefined;
    stage.stale = true;
  };
  canvas.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow && event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    const { x, y } = cursor ?? level.from;
    const cell = moveCursor({ x: x + (arrow?.x ?? 0), y: y + (arrow?.y ?? 0) });
    if (!arrow) use(chosen<Tool>("tool"), cell, cell);
  };

  byId("algorithm").onchange = replay;
  levels.onchange = () => {
    const old = level.grid;
    level = makeLevel(levels.value, { width, height });
    replay();
    old.dispose();
  };
  byId("drain").onclick = () => {
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) if (level.grid.getCost(x, y) === MUD) level.grid.setCost(x, y, 1);
    }
    replay();
  };
  byId("play").onclick = () => {
    if (!search || search.path) replay();
    else playing = !playing;
    stage.stale = true;
  };
  byId("step").onclick = () => {
    playing = false;
    if (search?.path) restart(0);
    search?.step(1);
    stage.stale = true;
  };

  stage.show({ width, height });
  restart(prefersStillness ? Infinity : HEAD_START);
  return {
    frame(seconds) {
      if (playing && search && !search.path) {
        owed += seconds * 2 ** byId<HTMLInputElement>("speed").valueAsNumber;
        search.step(Math.floor(owed));
        owed %= 1;
        stage.stale = true;
      }
      stage.refit();
      if (!stage.stale) return;
      drawSearch(stage, level, search, cursor);
      showReadings();
    },
  };
}
