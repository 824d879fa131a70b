// Turns a mouse, fingers and keys on the grid into a cursor and strokes.
import type { Point } from "wayfare";
import { chosen } from "../page.js";
import { ARROWS, type Stage } from "../stage.js";
import type { Level } from "./levels.js";
import { ENDS, Stroke, type Tool } from "./stroke.js";

/** In CSS pixels: a press that moves less than `slack` is a tap, and a drag from within `reach` of a pin moves it. */
const MOUSE = { slack: 4, reach: 13 };
const FINGER = { slack: 10, reach: 22 };

const clamp = (value: number, count: number): number => Math.max(0, Math.min(count - 1, Math.floor(value)));
const limitsOf = (event: PointerEvent): typeof MOUSE => (event.pointerType === "mouse" ? MOUSE : FINGER);

function chosenTool(): Tool | undefined {
  const tool = chosen<Tool | "read">("tool");
  return tool === "read" ? undefined : tool;
}

export interface Input {
  /** The cell whose record is shown. */
  cursor?: Point;
  /** Forgets the cursor and any press. Call it when the level is replaced. */
  reset(): void;
}

export function listenToInput(stage: Stage, currentLevel: () => Level, onEdit: () => void): Input {
  const { canvas } = stage;
  const input: Input = { reset: () => (input.cursor = press = undefined) };
  /** The pointer that is down with a tool. It has no stroke until it is known to be a tap or a drag. */
  let press: { down: PointerEvent; cell: Point; tool: Tool; pin?: Tool; stroke?: Stroke } | undefined;

  function moveCursor({ x, y }: Point): Point {
    const { width, height } = currentLevel().grid;
    stage.stale = true;
    return (input.cursor = { x: clamp(x, width), y: clamp(y, height) });
  }

  function pinAt(event: PointerEvent): Tool | undefined {
    const level = currentLevel();
    const { x, y } = stage.pointAt(event);
    const gapTo = (name: "from" | "to"): number => Math.hypot(level[name].x + 0.5 - x, level[name].y + 0.5 - y);
    const nearest = ENDS.reduce((best, name) => (gapTo(name) < gapTo(best) ? name : best));
    return gapTo(nearest) * stage.scale < limitsOf(event).reach * stage.ratio ? nearest : undefined;
  }

  function startStroke(tool: Tool, cell: Point): Stroke {
    const stroke = new Stroke(currentLevel(), tool, cell);
    stroke.extend(cell);
    onEdit();
    return stroke;
  }

  /** The fingers of a pinch land one after the other, so the first may have painted already. */
  function cancel(): void {
    if (press?.stroke) {
      press.stroke.undo();
      onEdit();
    }
    press = undefined;
  }

  // The second finger may land outside the canvas.
  addEventListener("pointerdown", (event) => !event.isPrimary && cancel());
  canvas.onpointercancel = cancel;
  canvas.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    const cell = moveCursor(stage.pointAt(event));
    const tool = chosenTool();
    if (!tool) return;
    canvas.setPointerCapture(event.pointerId);
    press = { down: event, cell, tool, pin: pinAt(event) };
    if (event.pointerType === "mouse" && !press.pin) press.stroke = startStroke(tool, cell);
  };
  canvas.onpointermove = (event) => {
    if (!event.isPrimary) return;
    const cell = moveCursor(stage.pointAt(event));
    canvas.style.cursor = chosenTool() && pinAt(event) ? "grab" : "";
    if (press?.down.pointerId !== event.pointerId) return;
    const moved = Math.hypot(event.clientX - press.down.clientX, event.clientY - press.down.clientY);
    if (!press.stroke && moved < limitsOf(event).slack) return;
    press.stroke ??= new Stroke(currentLevel(), press.pin ?? press.tool, press.cell);
    press.stroke.extend(cell);
    onEdit();
  };
  canvas.onpointerup = (event) => {
    if (press?.down.pointerId !== event.pointerId) return;
    if (!press.stroke) startStroke(press.tool, moveCursor(press.cell));
    press = undefined;
  };
  canvas.onpointerleave = (event) => {
    if (event.pointerType === "mouse") input.cursor = undefined;
    stage.stale = true;
  };
  canvas.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow && event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    const { x, y } = input.cursor ?? currentLevel().from;
    const cell = moveCursor({ x: x + (arrow?.x ?? 0), y: y + (arrow?.y ?? 0) });
    const tool = chosenTool();
    if (tool && !arrow) startStroke(tool, cell);
  };
  return input;
}
