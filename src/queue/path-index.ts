// Which pieces of held routes cross a part of the map.
//
// Each piece gets a serial number, which is posted in the buckets that it crosses, and whose low bits are its slot in a
// table. Dropping a route only empties its slots. The dead postings are swept out a few at a time as new ones come.
import type { Block, Elements } from "../search/edit.js";
import { PIECE_STEPS, type Steps } from "../search/steps.js";
import { Postings } from "./postings.js";

/** A slot's fields: the serial, the piece's index in its route, another serial of the route, and its postings. */
const [SERIAL, PIECE, PREVIOUS, POSTING_COUNT] = [0, 1, 2, 3];
const FIELDS = 4;
export const NO_SERIAL = 0;
/** Sweeping starts once the dead postings are this share of the live ones, and some more. */
const DEAD_SHARE = 0.5;
const FEW_POSTINGS = 4096;
/** For each new posting, so many are swept. An empty bucket counts for a fraction of one. */
const SWEEP_RATE = 4;
const BUCKET_WORK = 1 / 8;

export interface Indexed {
  /** That of one of its pieces in the index, which leads to the others. */
  lastSerial: number;
}

export class PathIndex<Route extends Indexed> {
  readonly #bucketsOfPiece = new Int32Array(PIECE_STEPS + 1);
  readonly #elements: Elements;
  #postings = new Postings();
  #slots = new Int32Array(FIELDS);
  #routes: (Route | undefined)[] = [undefined];
  #serial = NO_SERIAL;
  #pieceCount = 0;
  #livePostings = 0;
  #sweptBucket = 0;
  #sweepCredit = 0;

  constructor(elements: Elements) {
    this.#elements = elements;
  }

  #slotOf(serial: number): number {
    return serial & (this.#routes.length - 1);
  }

  readonly #isLive = (serial: number): boolean => this.#slots[FIELDS * this.#slotOf(serial) + SERIAL] === serial;

  #doubleTable(): void {
    const [slots, routes] = [this.#slots, this.#routes];
    this.#slots = new Int32Array(2 * slots.length);
    this.#routes = new Array<Route | undefined>(2 * routes.length).fill(undefined);
    for (let from = 0; from < routes.length; from++) {
      const to = this.#slotOf(slots[FIELDS * from + SERIAL]);
      if (routes[from] === undefined) continue;
      this.#routes[to] = routes[from];
      for (let i = 0; i < FIELDS; i++) this.#slots[FIELDS * to + i] = slots[FIELDS * from + i];
    }
  }

  /** Those of a piece's elements. Returns how many. */
  #listBuckets(steps: Steps): number {
    const elements = this.#elements;
    const ids = elements.areEdges ? steps.edges : steps.nodes;
    let count = 0;
    for (let i = 0, last = -1, end = elements.areEdges ? steps.count : steps.count + 1; i < end; i++) {
      const bucket = elements.bucketOf(ids[i]);
      if (bucket !== last) this.#bucketsOfPiece[count++] = last = bucket;
    }
    return count;
  }

  add(route: Route, piece: number, steps: Steps): void {
    const [elements, postings] = [this.#elements, this.#postings];
    if (4 * ++this.#pieceCount > 3 * this.#routes.length) this.#doubleTable();
    let serial = this.#serial;
    do serial = (serial + 1) | 0;
    while (serial === NO_SERIAL || this.#routes[this.#slotOf(serial)]);

    postings.reserve(elements.bucketCount);
    const crossed = elements.bucketsOf?.(steps);
    const count = crossed ? crossed.length : this.#listBuckets(steps);
    postings.addToAll(crossed ?? this.#bucketsOfPiece, count, serial);
    const slot = this.#slotOf(serial);
    this.#routes[slot] = route;
    this.#slots[FIELDS * slot + SERIAL] = serial;
    this.#slots[FIELDS * slot + PIECE] = piece;
    this.#slots[FIELDS * slot + PREVIOUS] = route.lastSerial;
    this.#slots[FIELDS * slot + POSTING_COUNT] = count;
    this.#serial = route.lastSerial = serial;
    this.#livePostings += count;
    this.#sweep(count);
  }

  /**
   * Removes the pieces of a route from `first` up to `end`, and renumbers the later ones as if `count` took their
   * place.
   */
  remove(route: Route, first = 0, end = Infinity, count = 0): void {
    const slots = this.#slots;
    let serial = route.lastSerial;
    route.lastSerial = NO_SERIAL;
    while (serial !== NO_SERIAL) {
      const slot = this.#slotOf(serial);
      const at = FIELDS * slot;
      const previous = slots[at + PREVIOUS];
      if (slots[at + PIECE] >= first && slots[at + PIECE] < end) {
        this.#routes[slot] = undefined;
        slots[at + SERIAL] = NO_SERIAL;
        this.#livePostings -= slots[at + POSTING_COUNT];
        this.#pieceCount--;
      } else {
        if (slots[at + PIECE] >= end) slots[at + PIECE] += count - (end - first);
        slots[at + PREVIOUS] = route.lastSerial;
        route.lastSerial = serial;
      }
      serial = previous;
    }
  }

  /** Frees its memory. The routes that were in it must not be removed afterwards. */
  clear(): void {
    [this.#postings, this.#slots, this.#routes] = [new Postings(), new Int32Array(FIELDS), [undefined]];
    this.#pieceCount = this.#livePostings = 0;
  }

  #sweep(added: number): void {
    const postings = this.#postings;
    if (postings.size <= (1 + DEAD_SHARE) * this.#livePostings + FEW_POSTINGS) return;
    for (this.#sweepCredit += SWEEP_RATE * added; this.#sweepCredit > 0;) {
      this.#sweptBucket = (this.#sweptBucket + 1) % postings.bucketCount;
      this.#sweepCredit -= BUCKET_WORK + postings.filter(this.#sweptBucket, this.#isLive);
    }
  }

  /**
   * Visits the pieces that edits of some blocks may affect, for units up to `unitSize`, until `visit` returns true. A
   * piece is visited once for each bucket that it is found in.
   */
  visit(
    blocks: readonly Block[],
    unitSize: number,
    visit: (route: Route, piece: number, bucket: number) => boolean | void,
  ): void {
    if (this.#pieceCount === 0 || blocks.length === 0) return;
    const buckets = new Set<number>();
    for (const block of blocks) this.#elements.visitBuckets(block, unitSize, (bucket) => void buckets.add(bucket));
    const { found } = this.#postings;
    for (const bucket of buckets) {
      for (let i = 0, count = this.#postings.read(bucket); i < count; i++) {
        const slot = this.#slotOf(found[i]);
        if (this.#isLive(found[i]) && visit(this.#routes[slot]!, this.#slots[FIELDS * slot + PIECE], bucket)) return;
      }
    }
  }
}
