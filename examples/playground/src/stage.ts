// A canvas that shows a rectangle of some world, sharp at any pixel ratio. Drawing is in device pixels.
import type { Point } from "wayfare";

const NAMES = [
  "ground",
  "panel",
  "cell",
  "line",
  "wall",
  "muted",
  "text",
  "gold",
  "mint",
  "blue",
  "rose",
  "jam",
  "mud",
  "water",
  "near",
  "middle",
  "far",
] as const;
const style = getComputedStyle(document.documentElement);

/** The style sheet's palette. */
export const COLOURS = Object.fromEntries(NAMES.map((name) => [name, style.getPropertyValue(`--${name}`)])) as Record<
  (typeof NAMES)[number],
  string
>;

export const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export interface Size {
  width: number;
  height: number;
}

export interface Box {
  min: Point;
  max: Point;
}

/** A place in the window, in CSS pixels, as a pointer's event gives it. */
export type ScreenPoint = Pick<MouseEvent, "clientX" | "clientY">;

const MOST_ZOOM = 200;
/** A backdrop is painted afresh once the view has been still for this long. */
const SETTLE_MS = 120;

export class Stage {
  readonly context: CanvasRenderingContext2D;
  /** Whether the picture is out of date. `clear` resets it. */
  stale = true;
  /** Device pixels to a CSS pixel, and to a unit of the world. */
  ratio = 1;
  scale = 1;
  /** The device pixel of the world's (0, 0). */
  left = 0;
  top = 0;
  #world: Size = { width: 1, height: 1 };
  #fitScale = 1;
  /** Whether the view has been panned or zoomed since the world was fitted. */
  #isMoved = false;
  #backdrop?: { image: HTMLCanvasElement; scale: number; left: number; top: number };
  #settling?: ReturnType<typeof setTimeout>;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.context = canvas.getContext("2d")!;
  }

  /** Fits a world into the canvas. */
  show(world: Size): void {
    const { canvas } = this;
    this.#world = world;
    this.ratio = devicePixelRatio;
    canvas.width = Math.max(1, Math.round(canvas.clientWidth * this.ratio));
    canvas.height = Math.max(1, Math.round(canvas.clientHeight * this.ratio));
    this.scale = this.#fitScale = Math.min(canvas.width / world.width, canvas.height / world.height);
    this.left = Math.round((canvas.width - world.width * this.scale) / 2);
    this.top = Math.round((canvas.height - world.height * this.scale) / 2);
    this.#isMoved = false;
    this.repaint();
  }

  /** Has the next picture paint its backdrop afresh. */
  repaint(): void {
    this.#backdrop = undefined;
    this.stale = true;
  }

  /** Changes the world, but not the scale. The point `centre` of the new one comes to lie in the middle. */
  replace(world: Size, centre: Point): void {
    const cssScale = this.scale / this.ratio;
    this.show(world);
    this.#fitScale = Math.min(this.#fitScale, cssScale * this.ratio);
    this.hold(centre, undefined, cssScale * this.ratio);
  }

  /**
   * Follows the canvas's size and the screen's pixel ratio. A view that was moved keeps its centre and zoom, and any
   * other is fitted again. Call it once a frame, before drawing.
   */
  refit(): void {
    const { width, height, clientWidth, clientHeight } = this.canvas;
    const drift = Math.abs(clientWidth * devicePixelRatio - width) + Math.abs(clientHeight * devicePixelRatio - height);
    if (drift <= 1) return;
    if (this.#isMoved) this.replace(this.#world, this.pointAt());
    else this.show(this.#world);
  }

  pixelOf({ x, y }: Point): Point {
    return { x: this.left + x * this.scale, y: this.top + y * this.scale };
  }

  /** The point of the world under a pointer; without one, in the middle of the canvas. */
  pointAt(event?: ScreenPoint): Point {
    const { width, height } = this.canvas;
    const box = this.canvas.getBoundingClientRect();
    const across = event ? (event.clientX - box.left) / box.width : 0.5;
    const down = event ? (event.clientY - box.top) / box.height : 0.5;
    return { x: (across * width - this.left) / this.scale, y: (down * height - this.top) / this.scale };
  }

  /** The part of the world that is in view, less a margin in CSS pixels. */
  view(margin = 0): Box {
    const { canvas, scale, left, top } = this;
    const inset = margin * this.ratio;
    return {
      min: { x: (inset - left) / scale, y: (inset - top) / scale },
      max: { x: (canvas.width - inset - left) / scale, y: (canvas.height - inset - top) / scale },
    };
  }

  /** Moves the world by so many CSS pixels. */
  pan(x: number, y: number): void {
    this.left += x * this.ratio;
    this.top += y * this.ratio;
    this.#isMoved = true;
    this.stale = true;
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.repaint(), SETTLE_MS);
  }

  /** Sets the scale, within its limits, and puts a point of the world under a pointer; without one, in the middle. */
  hold(point: Point, under: ScreenPoint | undefined, scale: number): void {
    this.#setScale(scale);
    const { x, y } = this.pointAt(under);
    const cssScale = this.scale / this.ratio;
    this.pan((x - point.x) * cssScale, (y - point.y) * cssScale);
  }

  /** Keeps a point of the world still. Zooming all the way out fits the world again. */
  zoom(factor: number, about = this.pointAt()): void {
    const before = this.scale;
    this.#setScale(before * factor);
    const shift = (before - this.scale) / this.ratio;
    if (this.scale === this.#fitScale) this.show(this.#world);
    else this.pan(about.x * shift, about.y * shift);
  }

  #setScale(scale: number): void {
    this.scale = Math.max(this.#fitScale, Math.min(scale, this.#fitScale * MOST_ZOOM));
  }

  /** Starts a picture. What `paintBackdrop` draws is kept, and reused until the view changes. */
  clear(paintBackdrop?: () => void): void {
    const { canvas, context, scale, left, top } = this;
    this.stale = false;
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.lineCap = context.lineJoin = "round";
    if (this.#backdrop) {
      const kept = this.#backdrop;
      const { image } = kept;
      const grown = scale / kept.scale;
      context.drawImage(
        image,
        left - kept.left * grown,
        top - kept.top * grown,
        image.width * grown,
        image.height * grown,
      );
    } else if (paintBackdrop) {
      paintBackdrop();
      const image = Object.assign(document.createElement("canvas"), { width: canvas.width, height: canvas.height });
      image.getContext("2d")!.drawImage(canvas, 0, 0);
      this.#backdrop = { image, scale, left, top };
    }
  }

  #trace(lines: Iterable<readonly Point[]>): void {
    const { context, scale, left, top } = this;
    context.beginPath();
    for (const line of lines) {
      line.forEach(({ x, y }, i) => context[i === 0 ? "moveTo" : "lineTo"](left + x * scale, top + y * scale));
    }
  }

  /** Strokes lines through points of the world. `width` is in CSS pixels. */
  stroke(lines: Iterable<readonly Point[]>, colour: string, width: number): void {
    const { context } = this;
    this.#trace(lines);
    context.strokeStyle = colour;
    context.lineWidth = width * this.ratio;
    context.stroke();
  }

  /** A ring within another is a hole. */
  fill(rings: Iterable<readonly Point[]>, colour: string): void {
    this.#trace(rings);
    this.context.fillStyle = colour;
    this.context.fill("evenodd");
  }

  /** Whether a point of the world lies in a ring. */
  encloses(ring: readonly Point[], point: Point): boolean {
    const { x, y } = this.pixelOf(point);
    this.#trace([ring]);
    return this.context.isPointInPath(x, y);
  }

  route(points: readonly Point[], colour = COLOURS.gold): void {
    this.stroke([points], COLOURS.ground, 7);
    this.stroke([points], colour, 3.5);
  }

  dots(points: readonly Point[], colour: string): void {
    this.context.setLineDash([0, 7 * this.ratio]);
    this.stroke([points], colour, 3);
    this.context.setLineDash([]);
  }

  /** `radius` is in units of the world. */
  discs(centres: Iterable<Point>, radius: number, colour: string): void {
    const { context } = this;
    context.fillStyle = colour;
    for (const centre of centres) {
      const { x, y } = this.pixelOf(centre);
      context.beginPath();
      context.arc(x, y, radius * this.scale, 0, 2 * Math.PI);
      context.fill();
    }
  }

  /** A disc with a label. `radius` is in CSS pixels. */
  pin(at: Point, label: string, colour: string, radius = 12): void {
    const { context, ratio } = this;
    const { x, y } = this.pixelOf(at);
    context.beginPath();
    context.arc(x, y, radius * ratio, 0, 2 * Math.PI);
    context.fillStyle = colour;
    context.fill();
    context.strokeStyle = context.fillStyle = COLOURS.ground;
    context.lineWidth = 2 * ratio;
    context.stroke();
    context.font = `700 ${1.1 * radius * ratio}px system-ui, sans-serif`;
    context.textAlign = "center";
    context.fillText(label, x, y + 0.4 * radius * ratio);
  }
}
