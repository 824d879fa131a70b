// What the cells of a column are like, gathered in one pass over the rows.
import { type DecimalMark, isBlank, isEmpty, isNegative, marksOf, secondsOf } from "./numbers.js";

/** Counts the cells of some kind, and keeps the first for messages. */
export class Sightings {
  count = 0;
  line = 0;
  cell = "";

  add(cell: string, line: number): void {
    if (this.count++ === 0) [this.cell, this.line] = [cell, line];
  }
}

export class Survey {
  readonly numbers = new Sightings();
  readonly negatives = new Sightings();
  readonly zeros = new Sightings();
  readonly clocks = new Sightings();
  /** Empty cells, and those such as NA. */
  readonly blanks = new Sightings();
  /** Of the blanks, those that are not empty. */
  readonly notAvailable = new Sightings();
  readonly texts = new Sightings();
  /** The marks that some of the numbers cannot be read without. */
  readonly marks = new Set<DecimalMark>();

  add(cell: string, line: number): void {
    const marks = marksOf(cell);
    if (marks !== undefined) {
      this.numbers.add(cell, line);
      if (marks !== "both") this.marks.add(marks);
      if (isNegative(cell)) this.negatives.add(cell, line);
      else if (cell[0] === "0" && /^[0.,]+$/.test(cell)) this.zeros.add(cell, line);
    } else if (isBlank(cell)) {
      this.blanks.add(cell, line);
      if (!isEmpty(cell)) this.notAvailable.add(cell, line);
    } else {
      (Number.isNaN(secondsOf(cell)) ? this.texts : this.clocks).add(cell, line);
    }
  }

  /** Whether it holds numbers, and nothing else but blanks. */
  get isNumeric(): boolean {
    return this.numbers.count > 0 && this.texts.count + this.clocks.count === 0;
  }

  /** Whether it could be a cost. */
  get isAmounts(): boolean {
    return this.isNumeric && this.negatives.count === 0;
  }

  get hasNumbersOrClocks(): boolean {
    return this.numbers.count + this.clocks.count > 0;
  }
}
