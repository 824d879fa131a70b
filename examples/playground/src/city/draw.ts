// Draws the city and its agents.
import type { Point } from "wayfare";
import { COLOURS, type Stage } from "../stage.js";
import type { Plan, Road } from "./plan.js";
import { GLOW_SECONDS, type Traffic, type Agent } from "./traffic.js";

/** The three tastes, then rerouted and blocked agents, who go on top. */
const DOTS = [COLOURS.gold, COLOURS.blue, COLOURS.mint, COLOURS.text, COLOURS.rose];
const [REROUTED, BLOCKED] = [3, 4];
/** One agent in this many shows its path while it is blocked or rerouted. */
const PATH_EVERY = 30;

const dotOf = ({ blocked, glow, taste }: Agent): number => (blocked ? BLOCKED : glow > 0 ? REROUTED : taste);
const lineOf = ({ junctions }: Plan, { from, to }: Road): Point[] => [junctions[from], junctions[to]];

export function middleOf(plan: Plan, edge: number): Point {
  const [a, b] = lineOf(plan, plan.roads[edge]);
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

function paintStreets(stage: Stage, plan: Plan): void {
  const { context, canvas } = stage;
  const block = stage.scale / stage.ratio;
  const linesOf = (kind: Road["kind"]): Point[][] =>
    plan.roads.filter((road) => road.kind === kind).map((road) => lineOf(plan, road));
  stage.stroke([plan.river], COLOURS.water, 2.1 * block);
  context.clearRect(0, 0, canvas.width, stage.top);
  context.clearRect(0, stage.top + plan.height * stage.scale, canvas.width, canvas.height);
  stage.stroke(linesOf("street"), COLOURS.cell, 0.16 * block);
  stage.stroke(linesOf("avenue"), COLOURS.line, 0.34 * block);
  stage.stroke(linesOf("ring"), COLOURS.line, 0.7 * block);
}

/** An obsolete path fades in the first half of an agent's glow, and the new one in the second. */
function drawPaths(stage: Stage, plan: Plan, traffic: Traffic): void {
  function trace(nodes: Int32Array | undefined, colour: string, strength: number): void {
    if (!nodes || strength <= 0) return;
    stage.context.globalAlpha = 0.8 * Math.min(1, strength);
    stage.stroke([Array.from(nodes, (node) => plan.junctions[node])], colour, 1.5);
  }
  for (let i = 0; i < traffic.agents.length; i += PATH_EVERY) {
    const agent = traffic.agents[i];
    const halves = (2 * agent.glow) / GLOW_SECONDS;
    trace(agent.lost, COLOURS.rose, agent.blocked ? 0.6 : 2 * (halves - 1));
    if (dotOf(agent) !== REROUTED) continue;
    trace(traffic.requestOf(agent).path?.nodes.subarray(agent.step), COLOURS.text, Math.min(halves, 2 - halves));
  }
  stage.context.globalAlpha = 1;
}

export function drawCity(stage: Stage, plan: Plan, traffic: Traffic): void {
  const { context, scale, left, top } = stage;
  stage.clear(() => paintStreets(stage, plan));
  DOTS.forEach((colour, dot) => {
    const size = Math.max(1, Math.round(scale * (dot < REROUTED ? 0.13 : 0.18)));
    if (dot === REROUTED) drawPaths(stage, plan, traffic);
    context.fillStyle = colour;
    for (const agent of traffic.agents) {
      if (dotOf(agent) !== dot) continue;
      const a = plan.junctions[agent.behind];
      const b = plan.junctions[agent.ahead];
      // Each keeps to the right, in a lane of its own.
      const offset = (0.04 + 0.025 * (agent.requestId % 7)) / (Math.abs(b.x - a.x) + Math.abs(b.y - a.y) || 1);
      const x = a.x + (b.x - a.x) * agent.share - (b.y - a.y) * offset;
      const y = a.y + (b.y - a.y) * agent.share + (b.x - a.x) * offset;
      context.fillRect(Math.round(left + x * scale - size / 2), Math.round(top + y * scale - size / 2), size, size);
    }
  });
  const radius = Math.min(12, (1.4 * scale) / stage.ratio);
  plan.bridges.forEach((edge, i) => {
    const { closed } = traffic.graph.getEdge(edge);
    stage.pin(middleOf(plan, edge), closed ? "×" : String(i + 1), closed ? COLOURS.rose : COLOURS.text, radius);
  });
}
