// A trip on streets: alternatives with their directions, where the clicks snapped to, and an isochrone.
import { type Graph, type Path, type Point, type Snap, WayfareError } from "wayfare";
import { byId, chosen } from "../../page.js";
import { COLOURS } from "../../stage.js";
import { nearestOn, segmentsOf } from "../geometry.js";
import type { GraphScene } from "../graph-scene.js";
import { showFailure } from "../notices.js";
import type { Endpoint } from "../scene.js";
import { PINS, Trip } from "../trip.js";
import { type Band, bandsFrom, paintBands, showLegend } from "./isochrone.js";
import { showChosen, showRoutes } from "./routes.js";
import { formatMetres } from "./units.js";

/** A click that moves so many metres to reach a street is remarked on. */
const FAR = 50;
/** In CSS pixels: a click this near to a route hits it. */
const REACH = 10;

/** The places of its ends are points. */
export class StreetTrip extends Trip<Graph, GraphScene> {
  readonly #preparing = new AbortController();
  #routes: { path: Path; line: Point[] }[] = [];
  #snaps: (Snap | undefined)[] = [];
  #bands: Band[] = [];

  /** Takes over from the trip of another mode, whose pins and view stay, and prepares the graph in the background. */
  override start(before?: StreetTrip): void {
    const { stage, scene } = this;
    const moved = (at: Point): Point => scene.projection.toWorld(before!.scene.projection.toMap(at));
    if (before) stage.replace(scene, moved(stage.pointAt()));
    else stage.show(scene);
    this.setEnds(before?.ends.map(({ pin }) => scene.pick(moved(pin))) ?? []);

    byId("file-routes").onchange = () => this.#choose(Number(chosen("file-routes")));
    byId("isochrone").onchange = () => this.#findBands();
    const { signal } = this.#preparing;
    this.map.prepareAsync({ signal }).catch((cause) => signal.aborted || showFailure("prepare the map", cause));
  }

  /** A click on an alternative, away from the route on show, chooses it. */
  override click(at: Point): void {
    const isHit = (line: Point[]): boolean => {
      const { x, y } = nearestOn(segmentsOf(line), at);
      return Math.hypot(x - at.x, y - at.y) * this.stage.scale <= REACH * this.stage.ratio;
    };
    const index = this.#routes.findIndex(({ line }) => isHit(line));
    if (index >= 0 && !isHit(this.line)) this.#choose(index);
    else super.click(at);
  }

  override setEnds(ends: Endpoint[]): Path | undefined {
    const isNewStart = ends.length === 0 || ends[0] !== this.ends[0];
    const path = super.setEnds(ends);
    const paths = path?.status === "found" ? this.#alternativesTo(path) : [];
    this.#routes = paths.map((each) => ({ path: each, line: this.scene.lineOf(each) }));
    this.#snaps = path ? [path.snaps.start, path.snaps.end] : ends.map(({ place }) => this.map.snap(place as Point));
    showRoutes(paths, this.scene.hasDurations);
    if (paths.length > 0) this.#choose(0);
    if (isNewStart) this.#findBands();

    const remarks = this.#snaps.map((snap, i) =>
      snap && snap.distance >= FAR ? `${PINS[i].label} snapped to a street ${formatMetres(snap.distance)} away. ` : "",
    );
    if (paths.length > 1) byId("file-hint").textContent = "Click a blue route to take it, or elsewhere for a new one.";
    byId("file-hint").prepend(...remarks);
    return path;
  }

  /** The cheapest comes first. On a graph that is past the limits of alternatives, it is the only one. */
  #alternativesTo(path: Path): Path[] {
    try {
      return this.map.findAlternatives(this.ends[0].place, this.ends[1].place);
    } catch (cause) {
      if (!(cause instanceof WayfareError && cause.code === "limit")) throw cause;
      showFailure("find alternatives", cause);
      return [path];
    }
  }

  #choose(index: number): void {
    const { path } = this.#routes[index];
    this.showPath(path);
    showChosen(path, index);
  }

  #findBands(): void {
    const { map, scene, ends } = this;
    const isWanted = ends.length > 0 && scene.hasDurations && byId<HTMLInputElement>("isochrone").checked;
    this.#bands = [];
    try {
      if (isWanted) this.#bands = bandsFrom(map, ends[0].place as Point, scene.projection);
    } catch (cause) {
      showFailure("draw the isochrone", cause);
    }
    showLegend(this.#bands);
    this.stage.repaint();
  }

  override paintBackdrop(): void {
    paintBands(this.stage, this.#bands);
    super.paintBackdrop();
  }

  override paint(): void {
    const { stage, scene, ends } = this;
    for (const { line } of this.#routes) stage.route(line, COLOURS.blue);
    this.#snaps.forEach((snap, i) => {
      if (!snap) return;
      const point = scene.projection.toWorld(snap.point);
      stage.dots([ends[i].pin, point], COLOURS.mint);
      stage.pin(point, "", COLOURS.mint, 7);
    });
    super.paint();
  }

  override dispose(): void {
    this.#preparing.abort();
    showRoutes([], false);
    showLegend([]);
    byId("file-routes").onchange = byId("isochrone").onchange = null;
    super.dispose();
  }
}
