// Draws agents straight into pixels. A call to the canvas for each would be too slow for a million.
import { PathFlags } from "wayfare";
import type { Crowd } from "wayfare/crowd";
import { COLOURS, type Stage } from "../stage.js";

/** A colour `#rrggbb` as one word of an `ImageData`. */
function wordOf(colour: string): number {
  const bytes = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return new Uint32Array(Uint8Array.of(...bytes, 255).buffer)[0];
}

const TASTES = Uint32Array.from([COLOURS.gold, COLOURS.blue, COLOURS.mint], wordOf);
const [WAITING, STRANDED] = [COLOURS.muted, COLOURS.rose].map(wordOf);
/** How far to the right of the road's middle each lane lies, in blocks. */
const LANES = Float32Array.from({ length: 7 }, (_, lane) => 0.04 + 0.025 * lane);

export class Dots {
  readonly #layer = document.createElement("canvas").getContext("2d")!;
  #image = new ImageData(1, 1);

  draw(stage: Stage, crowd: Crowd): void {
    const { width, height } = stage.canvas;
    if (this.#image.width !== width || this.#image.height !== height) {
      this.#image = new ImageData(width, height);
      Object.assign(this.#layer.canvas, { width, height });
    }
    plot(new Uint32Array(this.#image.data.buffer).fill(0), stage, crowd);
    this.#layer.putImageData(this.#image, 0, 0);
    stage.context.drawImage(this.#layer.canvas, 0, 0);
  }
}

function plot(pixels: Uint32Array, stage: Stage, crowd: Crowd): void {
  const { positions, velocities, states, size } = crowd;
  const { scale, left, top } = stage;
  const { width } = stage.canvas;
  const side = size > 50_000 ? 1 : Math.max(1, Math.round(scale * (size > 2000 ? 0.13 : 0.2)));
  for (let id = 0; id < size; id++) {
    const vx = velocities[2 * id];
    const vy = velocities[2 * id + 1];
    const offset = LANES[id % LANES.length] / (Math.abs(vx) + Math.abs(vy) || 1);
    const x = (left + (positions[2 * id] - vy * offset) * scale - side / 2 + 0.5) | 0;
    const y = (top + (positions[2 * id + 1] + vx * offset) * scale - side / 2 + 0.5) | 0;
    const state = states[id];
    const colour =
      state & PathFlags.Pending ? WAITING : state & PathFlags.Failed ? STRANDED : TASTES[id % TASTES.length];
    // The plan has a margin, so no dot crosses the picture's edge.
    for (let row = y; row < y + side; row++) {
      for (let column = x; column < x + side; column++) pixels[row * width + column] = colour;
    }
  }
}
