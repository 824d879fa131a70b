// Turns clicks into closed bridges and new roads.
import type { Point } from "wayfare";
import { byId, element } from "../page.js";
import type { Stage } from "../stage.js";
import type { City } from "./city.js";
import { middleOf, nearest, type Plan } from "./plan.js";

/** A click this many blocks from a bridge's middle, or from a junction, hits it. */
const REACH = 3;

export interface Roadworks {
  /** The first end of a road, until the second is chosen. */
  start(): Point | undefined;
  /** Brings the controls up to date with the city. */
  show(): void;
}

/** `current` gives the city, since a load replaces it. */
export function listenToRoadworks(stage: Stage, plan: Plan, current: () => City): Roadworks {
  const { canvas } = stage;
  const middles = plan.bridges.map((edge) => middleOf(plan, edge));
  let from: number | undefined;

  const buttons = plan.bridges.map((edge, i) => {
    const button = element("button", "", String(i + 1));
    button.ariaLabel = `Close bridge ${i + 1}`;
    button.onclick = () => edit((city) => city.setClosed(edge, !city.isClosed(edge)));
    return button;
  });

  function show(): void {
    buttons.forEach((button, i) => (button.ariaPressed = String(current().isClosed(plan.bridges[i]))));
    byId<HTMLButtonElement>("road-clear").disabled = current().addedRoads.length === 0;
    byId("city-hint").textContent =
      from === undefined ? "Click two places to add a fast road." : "Now click where the road ends.";
    stage.stale = true;
  }

  function edit(change: (city: City) => void): void {
    change(current());
    show();
  }

  /** While a road is half made, a click beside a bridge ends the road. */
  function bridgeAt(event: MouseEvent): HTMLElement | undefined {
    return from === undefined ? buttons[nearest(middles, stage.pointAt(event), REACH)] : undefined;
  }

  /** A second click on the first end, or off the map, calls the road off. */
  function chooseEnd(city: City, junction: number): void {
    if (from !== undefined && junction >= 0 && junction !== from) city.addRoad(from, junction);
    from = from === undefined && junction >= 0 ? junction : undefined;
  }

  function addRandomRoad(city: City): void {
    const count = plan.junctions.length;
    const first = Math.floor(Math.random() * count);
    city.addRoad(first, (first + 1 + Math.floor(Math.random() * (count - 1))) % count);
  }

  canvas.onclick = (event) => {
    const bridge = bridgeAt(event);
    if (bridge) bridge.click();
    else edit((city) => chooseEnd(city, nearest(plan.junctions, stage.pointAt(event), REACH)));
  };
  canvas.onpointermove = (event) => (canvas.style.cursor = bridgeAt(event) ? "pointer" : "");
  byId("road-add").onclick = () => edit(addRandomRoad);
  byId("road-clear").onclick = () => edit((city) => city.removeAddedRoads());
  byId("bridges").append(...buttons);
  show();
  return { start: () => (from === undefined ? undefined : plan.junctions[from]), show };
}
