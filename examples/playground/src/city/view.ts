// City: agents routed through a PathQueue, with bridges to close.
import { byId, element, formatNumber, prefersStillness, showFields, type View } from "../page.js";
import { Stage } from "../stage.js";
import { drawCity, middleOf } from "./draw.js";
import { planCity } from "./plan.js";
import { type Save, Traffic } from "./traffic.js";

const READING_SECONDS = 0.4;
/** A click this many blocks from a bridge's middle hits it. */
const REACH = 3;

export function createCityView(): View {
  const canvas = byId<HTMLCanvasElement>("city-canvas");
  const budget = byId<HTMLInputElement>("budget");
  const stage = new Stage(canvas);
  const plan = planCity();
  let traffic = new Traffic(plan);
  let save: Save | undefined;
  let paused = prefersStillness;
  let tally = newTally();

  /** Sums since the last reading. */
  function newTally() {
    return { since: performance.now(), frames: 0, queueMs: 0, answered: traffic.answered };
  }

  const isClosed = (edge: number): boolean => traffic.graph.getEdge(edge).closed;
  const buttons = plan.bridges.map((edge, i) => {
    const button = element("button", "", String(i + 1));
    button.ariaLabel = `Close bridge ${i + 1}`;
    button.onclick = () => {
      traffic.graph.setEdge(edge, { closed: !isClosed(edge) });
      showControls();
    };
    return button;
  });

  function showControls(): void {
    buttons.forEach((button, i) => (button.ariaPressed = String(isClosed(plan.bridges[i]))));
    byId("city-pause").textContent = paused ? "Play" : "Pause";
    stage.stale = true;
  }

  function showReadings(): void {
    const ms = performance.now() - tally.since;
    const mean = (sum: number): string => (tally.frames > 0 ? `${formatNumber(sum / tally.frames, 1)} ms` : "–");
    showFields("city-stats", {
      "Frame time": mean(ms),
      "Routing, a frame": mean(tally.queueMs),
      "Routes a second": formatNumber((1000 * (traffic.answered - tally.answered)) / Math.max(ms, 1)),
      Agents: formatNumber(traffic.agents.length),
    });
    showFields("city-requests", {
      pending: formatNumber(traffic.queue.pending),
      "without a path": formatNumber(traffic.agents.filter(({ blocked }) => blocked).length),
      "turned obsolete": formatNumber(traffic.obsoleted),
      answered: formatNumber(traffic.answered),
    });
    tally = newTally();
  }

  function bridgeAt(event: MouseEvent): HTMLElement | undefined {
    const { x, y } = stage.pointAt(event);
    const gaps = plan.bridges.map((edge) => middleOf(plan, edge)).map((at) => Math.hypot(at.x - x, at.y - y));
    const least = Math.min(...gaps);
    return least < REACH ? buttons[gaps.indexOf(least)] : undefined;
  }

  canvas.onclick = (event) => bridgeAt(event)?.click();
  canvas.onpointermove = (event) => (canvas.style.cursor = bridgeAt(event) ? "pointer" : "");
  budget.oninput = () => (byId("budget-ms").textContent = `${budget.value} ms`);
  byId("city-pause").onclick = () => {
    paused = !paused;
    showControls();
  };
  byId("save").onclick = () => {
    save = traffic.save();
    byId<HTMLButtonElement>("load").disabled = false;
    byId("city-note").textContent =
      `Saved the map in ${formatNumber(save.map.length / 1000)} kB and the queue in ${formatNumber(save.queue.length / 1e6, 1)} MB.`;
  };
  byId("load").onclick = () => {
    const old = traffic;
    traffic = new Traffic(plan, save);
    old.dispose();
    tally = newTally();
    byId("city-note").textContent =
      `Loaded ${formatNumber([...traffic.queue].length)} requests. Everyone carries on from the save.`;
    showControls();
    showReadings();
  };

  byId("bridges").append(...buttons);
  stage.show(plan);
  showControls();
  showReadings();
  return {
    enter() {
      tally = newTally();
    },
    frame(seconds) {
      const start = performance.now();
      const { answered } = traffic;
      traffic.queue.update({ ms: budget.valueAsNumber });
      tally.queueMs += performance.now() - start;
      tally.frames++;
      if (!paused) traffic.move(seconds);
      stage.refit();
      if (!paused || stage.stale || traffic.answered > answered) drawCity(stage, plan, traffic);
      if (start - tally.since > 1000 * READING_SECONDS) showReadings();
    },
  };
}
