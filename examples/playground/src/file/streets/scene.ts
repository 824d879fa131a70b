// A graph's scene in which a click stays where it is, as a longitude and latitude that the graph snaps.
import type { Graph } from "wayfare";
import { graphScene, type GraphScene } from "../graph-scene.js";
import { BY_TRAVEL, type Travel } from "./read.js";

const UNTAGGED = "Its lines have no highway tag, so routes are the shortest, and have no time.";

const clamp = (value: number, most: number): number => Math.max(-most, Math.min(most, value));

export function streetScene(graph: Graph, travel: Travel | undefined): GraphScene {
  const scene = graphScene(graph);
  const { toMap, toWorld } = scene.projection;
  return {
    ...scene,
    summary: `${scene.summary} ${travel ? `It has the streets that may be used ${BY_TRAVEL[travel]}.` : UNTAGGED}`,
    hasDurations: travel !== undefined,
    pick(at) {
      const { x, y } = toMap(at);
      const place = { x: clamp(x, 180), y: clamp(y, 90) };
      return { place, pin: toWorld(place), isWall: false };
    },
  };
}
