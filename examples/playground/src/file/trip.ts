// What the file view finds between its pins, and draws. Streets add to it in `StreetTrip`.
import type { Path, Point } from "wayfare";
import { byId, formatNumber, showInformation, whyNoPath } from "../page.js";
import { COLOURS, type Stage } from "../stage.js";
import type { AnyMap, Endpoint, Scene } from "./scene.js";

const HINTS = ["Click where to start. Drag to move the map.", "Now click where to go.", "Click again for a new route."];
export const PINS = [
  { label: "A", colour: COLOURS.text },
  { label: "B", colour: COLOURS.gold },
];

export class Trip<Kind extends AnyMap = AnyMap, Layout extends Scene = Scene> {
  /** Only the last may be on a wall. */
  ends: Endpoint[] = [];
  /** Of the route on show. */
  line: Point[] = [];

  /** Takes the map over. */
  constructor(
    protected readonly stage: Stage,
    protected readonly map: Kind,
    readonly scene: Layout,
  ) {}

  /** Puts the map on show. */
  start(): void {
    this.stage.show(this.scene);
    this.setEnds([]);
  }

  /** A click takes the place of a pin that is on a wall. After a whole route, it starts another. */
  click(at: Point): void {
    const kept = this.ends.filter(({ isWall }) => !isWall);
    this.setEnds([...(kept.length === 1 ? kept : []), this.scene.pick(at)]);
  }

  /** Returns the result of the search, if there are two ends. */
  setEnds(ends: Endpoint[]): Path | undefined {
    this.ends = ends;
    const start = performance.now();
    // A scene picks only places that its kind of map takes.
    const [from, to] = ends.map(({ place }) => place as Point);
    const path = ends.length === 2 ? this.map.findPath(from, to) : undefined;
    const [status, hint] = [byId("file-status"), byId("file-hint")];
    if (ends.at(-1)?.isWall) {
      status.textContent = `${PINS[ends.length - 1].label} is on a wall`;
      hint.textContent = `${status.textContent}. Click an open cell instead.`;
    } else {
      status.textContent = path ? `${path.status} in ${formatNumber(performance.now() - start, 1)} ms` : "";
      hint.textContent = [path && whyNoPath(path), HINTS[ends.length]].filter(Boolean).join(". ");
    }
    this.showPath(path);
    return path;
  }

  protected showPath(path: Path | undefined): void {
    showInformation("file-info", path?.info, this.scene.hasDurations);
    this.line = path ? this.scene.lineOf(path) : [];
    this.stage.stale = true;
  }

  /** What the stage keeps while the view moves. */
  paintBackdrop(): void {
    this.scene.paint(this.stage);
  }

  paint(): void {
    const { stage, line, ends } = this;
    stage.route(line);
    ends.forEach(({ pin, isWall }, i) => stage.pin(pin, PINS[i].label, isWall ? COLOURS.rose : PINS[i].colour));
  }

  dispose(): void {
    this.map.dispose();
  }
}
