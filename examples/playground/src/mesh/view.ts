// Mesh: drag obstacles about a navigation mesh, and see the shortest path and a crowd follow.
import type { Path } from "wayfare";
import { byId, formatNumber, showFields, showInformation, type View, whyNoPath } from "../page.js";
import { COLOURS, Stage } from "../stage.js";
import { paintGround, trianglesOf } from "./ground.js";
import { listenToInput } from "./input.js";
import { Level, type Piece, polygonOf } from "./level.js";
import { SIZE } from "./plan.js";
import { RADIUS, Walkers } from "./walkers.js";

/** Browsers make their clocks coarse. */
const formatTime = (ms: number): string => (ms < 0.1 ? "< 0.1 ms" : `${formatNumber(ms, 1)} ms`);

export function createMeshView(): View {
  const stage = new Stage(byId<HTMLCanvasElement>("mesh-canvas"));
  const level = new Level();
  const { mesh, from, to, goal, obstacles } = level;
  const walkers = new Walkers(level);
  const slider = byId<HTMLInputElement>("walkers");
  let triangles = trianglesOf(mesh);
  let editMs: number | undefined;
  let path = route();

  const input = listenToInput(stage, level, (edit) => {
    const [{ revision }, { at }] = [mesh, goal];
    const start = performance.now();
    edit();
    if (mesh.revision !== revision) {
      editMs = performance.now() - start;
      triangles = trianglesOf(mesh);
      stage.repaint();
    }
    if (mesh.revision !== revision || goal.at !== at) walkers.follow();
    path = route();
  });

  function resizeCrowd(): void {
    walkers.resize(slider.valueAsNumber);
    byId("walkers-count").textContent = slider.value;
    stage.stale = true;
  }

  function route(): Path {
    const start = performance.now();
    const found = mesh.findPath(from.at, to.at);
    const searchMs = performance.now() - start;
    byId("mesh-result").dataset.status = found.status;
    byId("mesh-status").textContent = whyNoPath(found) ?? `Length ${formatNumber(found.distance, 2)}`;
    byId("mesh-detail").textContent = `${formatNumber(found.expanded)} expanded in ${formatTime(searchMs)}`;
    showFields("mesh-stats", {
      Turns: found.points.length > 0 ? formatNumber(Math.max(0, found.points.length - 2)) : "–",
      "Last edit": editMs === undefined ? "–" : formatTime(editMs),
      Obstacles: formatNumber(obstacles.length),
      Triangles: formatNumber(triangles.length),
    });
    showInformation("mesh-info", found.info, false);
    stage.stale = true;
    return found;
  }

  function paint(): void {
    const colourOf = (piece: Piece, usual: string): string => (piece === input.selected ? COLOURS.mint : usual);
    stage.clear(() => paintGround(stage, triangles));
    for (const obstacle of obstacles) stage.fill([polygonOf(obstacle)], colourOf(obstacle, COLOURS.wall));
    const { points } = path;
    if (points.length > 0) {
      // An end that is off the mesh snaps to the nearest ground.
      stage.dots([from.at, points[0]], COLOURS.rose);
      stage.dots([to.at, points.at(-1)!], COLOURS.rose);
    }
    stage.route(points);
    const { walking, arrived, cutOff } = walkers.places();
    stage.discs([...walking, ...arrived], RADIUS, COLOURS.blue);
    stage.discs(cutOff, RADIUS, COLOURS.rose);
    showFields("mesh-crowd", {
      walking: formatNumber(walking.length),
      arrived: formatNumber(arrived.length),
      "cut off": formatNumber(cutOff.length),
    });
    stage.pin(goal.at, "C", colourOf(goal, COLOURS.text));
    stage.pin(from.at, "A", colourOf(from, COLOURS.text));
    stage.pin(to.at, "B", colourOf(to, COLOURS.gold));
  }

  slider.oninput = resizeCrowd;
  resizeCrowd();
  stage.show(SIZE);
  return {
    frame(seconds) {
      if (walkers.update(seconds)) stage.stale = true;
      stage.refit();
      if (stage.stale) paint();
    },
  };
}
