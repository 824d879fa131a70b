// Moves a stage by mouse, fingers and keys, and tells a click from a drag or a pinch.
import type { Point } from "wayfare";
import { ARROWS, type ScreenPoint, type Stage } from "../stage.js";

/** In CSS pixels: a press that moves less is a click, and an arrow key moves the map this far. */
const [CLICK_SLACK, ARROW_STEP] = [6, 24];

/** The midpoint of one or two pointers, and the distance between them, which is 0 for one. */
function spanOf([first, second = first]: Iterable<ScreenPoint>): ScreenPoint & { spread: number } {
  return {
    clientX: (first.clientX + second.clientX) / 2,
    clientY: (first.clientY + second.clientY) / 2,
    spread: distance(first, second),
  };
}

function distance(a: ScreenPoint, b: ScreenPoint): number {
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}

/** `onClick` gets a point of the stage's world. Space and Enter click the centre. */
export function listenForGestures(stage: Stage, onClick: (at: Point) => void): void {
  const { canvas } = stage;
  const pointers = new Map<number, ScreenPoint>();
  /** Where the press began, for as long as it may be a click. */
  let click: ScreenPoint | undefined;
  /** As things were when a pointer last came or went. `point` stays under the pointers' midpoint. */
  let grip: { point: Point; scale: number; spread: number };

  function takeGrip(): void {
    if (pointers.size === 0) return;
    const span = spanOf(pointers.values());
    grip = { point: stage.pointAt(span), scale: stage.scale, spread: span.spread };
  }

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    click = pointers.size === 1 && event.isPrimary ? event : undefined;
    takeGrip();
  };
  canvas.onpointermove = (event) => {
    if (!pointers.has(event.pointerId)) return;
    pointers.set(event.pointerId, event);
    if (click && distance(click, event) <= CLICK_SLACK) return;
    click = undefined;
    const span = spanOf(pointers.values());
    stage.hold(grip.point, span, grip.spread > 0 ? (grip.scale * span.spread) / grip.spread : stage.scale);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (!pointers.delete(event.pointerId)) return;
    if (click && event.type === "pointerup") onClick(stage.pointAt(event));
    click = undefined;
    takeGrip();
  };
  // The other finger of a pinch may land beside the canvas.
  addEventListener("pointerdown", (event) => {
    if (event.target !== canvas) click = undefined;
  });
  canvas.onwheel = (event) => {
    event.preventDefault();
    stage.zoom(Math.exp(-event.deltaY / 400), stage.pointAt(event));
  };
  canvas.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (arrow) stage.pan(-arrow.x * ARROW_STEP, -arrow.y * ARROW_STEP);
    else if (event.key === " " || event.key === "Enter") onClick(stage.pointAt());
    else return;
    event.preventDefault();
  };
}
