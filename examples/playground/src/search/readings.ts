// The Search view's text: the result, the record of one cell, and the path's information.
import { type Path, PathMethod, type Point } from "wayfare";
import { byId, formatNumber, showFields, showInformation, whyNoPath } from "../page.js";
import { MUD } from "./levels.js";
import type { Playback } from "./playback.js";

const STATUSES = ["unvisited", "open", "closed"];

const countOf = (count: number, unit: string): string => `${formatNumber(count)} ${unit}${count === 1 ? "" : "s"}`;

function headlineOf({ search: { path }, isPaused }: Playback): string {
  if (!path) return isPaused ? "Paused" : "Searching";
  return whyNoPath(path) ?? `Path found: ${countOf(path.nodes.length - 1, "step")}, cost ${formatNumber(path.cost, 2)}`;
}

/** How an answer to "hpa" compares with the cheapest path. */
function accuracyOf({ level: { grid, from, to } }: Playback, path: Path): string {
  if (!(path.info.methods & PathMethod.Hpa)) return "short trip, so exact";
  const excess = Math.max(0, path.cost / grid.findCost(from, to) - 1);
  return `${formatNumber(100 * excess, 1)}% over least cost`;
}

function showResult(playback: Playback): void {
  const { path, expanded } = playback.search;
  const details = [`${countOf(expanded, "cell")} expanded`];
  if (path?.reason) details.push(path.reason);
  else if (path && playback.algorithm === "hpa") details.push(accuracyOf(playback, path));
  // A screen reader speaks the headline each time that it is set.
  const headline = headlineOf(playback);
  if (byId("search-status").textContent !== headline) byId("search-status").textContent = headline;
  byId("search-detail").textContent = details.join(" · ");
  byId("result").dataset.status = path?.status ?? "";
}

function showRecord({ level: { grid }, search }: Playback, { x, y }: Point): void {
  const node = y * grid.width + x;
  const cost = grid.getCost(x, y);
  const state = search.states.get(node);
  const kind = cost === Infinity ? "wall" : cost === MUD ? "mud" : "ground";
  byId("record-cell").textContent = `node ${node}, ${kind} at ${x}, ${y}`;
  showFields("record", {
    gCost: formatNumber(state.gCost, 2),
    parentId: String(state.parentId),
    status: STATUSES[state.status],
  });
}

export function showReadings(playback: Playback, cursor?: Point): void {
  const { path } = playback.search;
  showResult(playback);
  showRecord(playback, cursor ?? playback.level.to);
  showInformation("search-info", path?.info);
  byId("hpa-note").hidden = playback.algorithm !== "hpa";
  byId("play").textContent = path ? "Replay" : playback.isPaused ? "Play" : "Pause";
}
