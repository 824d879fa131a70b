// Turns a mouse, a finger and keys into moves of the level's pieces.
import type { Point } from "wayfare";
import { byId, chosen } from "../page.js";
import { ARROWS, type Stage } from "../stage.js";
import { isObstacle, type Level, type Piece, polygonOf } from "./level.js";
import { SIZE } from "./plan.js";

/** In CSS pixels: a press that moves less than `slack` is a tap, and one within `reach` of a piece's middle takes it. */
const MOUSE = { slack: 4, reach: 13 };
const FINGER = { slack: 10, reach: 22 };
const KEY_STEP = 0.5;

const limitsOf = (event: PointerEvent): typeof MOUSE => (event.pointerType === "mouse" ? MOUSE : FINGER);

export interface Input {
  selected?: Piece;
}

/** `change` must run the edit that it is given. */
export function listenToInput(stage: Stage, level: Level, change: (edit: () => void) => void): Input {
  const { canvas } = stage;
  const input: Input = {};
  /** The pointer that is down. `grip` leads from it to the middle of the piece that it holds. */
  let press: { down: PointerEvent; held?: { piece: Piece; grip: Point } } | undefined;

  function pieceAt(event: PointerEvent): Piece | undefined {
    const point = stage.pointAt(event);
    const reach = (limitsOf(event).reach * stage.ratio) / stage.scale;
    const isNear = ({ at }: Piece): boolean => Math.hypot(at.x - point.x, at.y - point.y) < reach;
    const fromTop = [...level.obstacles].reverse();
    return (
      [level.goal, level.to, level.from].find(isNear) ??
      fromTop.find((obstacle) => stage.encloses(polygonOf(obstacle), point)) ??
      fromTop.find(isNear)
    );
  }

  function select(piece: Piece | undefined): void {
    input.selected = piece;
    byId<HTMLButtonElement>("mesh-remove").disabled = !isObstacle(piece);
    stage.stale = true;
  }

  function add(at: Point): void {
    change(() => select(level.add(at)));
  }

  function removeSelected(): void {
    const { selected } = input;
    if (!isObstacle(selected)) return;
    press = undefined;
    select(undefined);
    change(() => level.remove(selected));
  }

  canvas.onpointerdown = (event) => {
    press = undefined;
    if (event.button !== 0 || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    const { x, y } = stage.pointAt(event);
    const piece = pieceAt(event);
    press = { down: event, held: piece && { piece, grip: { x: piece.at.x - x, y: piece.at.y - y } } };
    select(piece);
  };
  canvas.onpointermove = (event) => {
    canvas.style.cursor = press?.held ? "grabbing" : pieceAt(event) ? "grab" : "";
    if (press?.down.pointerId !== event.pointerId || !press.held) return;
    const { piece, grip } = press.held;
    const { x, y } = stage.pointAt(event);
    change(() => level.move(piece, { x: x + grip.x, y: y + grip.y }));
  };
  canvas.onpointerup = (event) => {
    if (press?.down.pointerId !== event.pointerId) return;
    const { down, held } = press;
    press = undefined;
    const isTap = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < limitsOf(event).slack;
    if (held || !isTap) return;
    const at = stage.pointAt(event);
    const ground = level.mesh.closestPoint(at);
    if (Math.hypot(ground.x - at.x, ground.y - at.y) * stage.scale >= 1) return;
    if (chosen("mesh-tap") === "add") add(at);
    else change(() => level.move(level.goal, at));
  };
  canvas.onpointercancel = () => (press = undefined);
  canvas.onkeydown = (event) => {
    const { selected } = input;
    const arrow = ARROWS[event.key];
    if (arrow && selected) {
      const { x, y } = selected.at;
      change(() => level.move(selected, { x: x + KEY_STEP * arrow.x, y: y + KEY_STEP * arrow.y }));
    } else if (event.key === " ") {
      const pieces = [level.from, level.to, level.goal, ...level.obstacles];
      select(pieces[(pieces.indexOf(selected!) + 1) % pieces.length]);
    } else if (event.key === "Delete" || event.key === "Backspace") removeSelected();
    else return;
    event.preventDefault();
  };
  byId("mesh-add").onclick = () => {
    const [across, down] = [0.1 + 0.8 * Math.random(), 0.1 + 0.8 * Math.random()];
    add({ x: across * SIZE.width, y: down * SIZE.height });
  };
  byId("mesh-remove").onclick = removeSelected;
  return input;
}
