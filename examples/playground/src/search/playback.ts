// A watched search that plays, pauses and steps, and that keeps its place when its map is edited.
import type { Algorithm, Search } from "wayfare";
import type { Level } from "./levels.js";

export class Playback {
  search: Search;
  isPaused = false;
  /** The expansions asked for so far; Infinity once the search has been played or stepped to its end. */
  #position = 0;
  /** Expansions that time has earned and the search has not yet made. */
  #owed = 0;

  constructor(
    readonly level: Level,
    readonly algorithm: Algorithm,
  ) {
    // The clusters follow every later edit by themselves.
    if (algorithm === "hpa" && !level.grid.isPrepared(undefined, { algorithm })) level.grid.prepare({ algorithm });
    this.search = this.#createSearch();
  }

  #createSearch(): Search {
    const { grid, from, to } = this.level;
    return grid.createSearch(from, to, { algorithm: this.algorithm });
  }

  #seek(position: number): void {
    this.search.dispose();
    this.search = this.#createSearch();
    this.#position = position;
    this.search.step(position);
  }

  get isRunning(): boolean {
    return !this.isPaused && !this.search.path;
  }

  /** Makes this many expansions. A fraction is kept for the next call. */
  advance(expansions: number): void {
    const whole = Math.floor(this.#owed + expansions);
    this.#owed = whole === Infinity ? 0 : this.#owed + expansions - whole;
    this.#position = this.search.step(whole) ? Infinity : this.#position + whole;
  }

  /** Pauses, plays on, or replays a search that has finished. */
  toggle(): void {
    this.isPaused = this.isRunning;
    if (this.search.path) this.#seek(0);
  }

  step(): void {
    this.isPaused = true;
    if (this.search.path) this.#seek(0);
    this.advance(1);
  }

  /** Follows an edit. A paused search returns to its place, even after an edit that ended it early. Others finish. */
  refresh(): void {
    this.#seek(this.isPaused ? this.#position : Infinity);
  }
}
