// Draws the city: streets, agents, jams, detours and pins, from the bottom up.
import type { Point } from "wayfare";
import { COLOURS, type Stage } from "../stage.js";
import type { City } from "./city.js";
import type { Detour } from "./detours.js";
import { Dots } from "./dots.js";
import { lineOf, middleOf, type Plan, type Road } from "./plan.js";

const dots = new Dots();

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

/** The lost path fades out in the first half of a detour's time, and the new one fades in and out. */
function drawDetour(stage: Stage, { lost, found, age }: Detour): void {
  const { context } = stage;
  context.globalAlpha = 0.8 * Math.max(0, 1 - 2 * age);
  stage.stroke([lost], COLOURS.rose, 1.5);
  context.globalAlpha = 1.6 * Math.min(age, 1 - age);
  stage.stroke([found], COLOURS.text, 1.5);
  context.globalAlpha = 1;
}

/** `roadStart` is the first end of a road that the visitor is adding. */
export function drawCity(stage: Stage, city: City, roadStart?: Point): void {
  const { plan } = city;
  const block = stage.scale / stage.ratio;
  const linesOf = (edges: number[]): Point[][] => edges.map((edge) => city.lineOf(edge));
  stage.clear(() => paintStreets(stage, plan));
  const added = linesOf(city.addedRoads);
  stage.stroke(added, COLOURS.wall, 0.9 * block);
  stage.stroke(added, COLOURS.line, 0.7 * block);
  dots.draw(stage, city.traffic.crowd);
  stage.stroke(linesOf(city.jams), COLOURS.jam, Math.max(1.5, 0.18 * block));
  for (const detour of city.detours.shown) drawDetour(stage, detour);

  const radius = Math.min(12, 1.4 * block);
  plan.bridges.forEach((edge, i) => {
    const closed = city.isClosed(edge);
    stage.pin(middleOf(plan, edge), closed ? "×" : String(i + 1), closed ? COLOURS.rose : COLOURS.text, radius);
  });
  if (roadStart) stage.pin(roadStart, "+", COLOURS.gold, radius);
}
