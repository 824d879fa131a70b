// Numbers as people write them: with a decimal point or comma, perhaps with their thousands marked, or as a clock.
export type DecimalMark = "." | ",";

const patternOf = (mark: string, group: string): RegExp =>
  new RegExp(
    `^[+-]?(?:(?:\\d+|[1-9]\\d{0,2}(?:[${group} '’\\u00a0\\u202f]\\d{3})+)(?:[${mark}]\\d*)?|[${mark}]\\d+)(?:e[+-]?\\d+)?$`,
    "i",
  );
const PATTERNS = { ".": patternOf(".", ","), ",": patternOf(",", ".") };
/** The bulk of a large table, which needs no more than `Number`. */
const WHOLE = /^-?\d+$/;
const WITH_POINT = /^-?\d+\.\d+$/;
/** As spreadsheets, pandas and PostgreSQL write a span of time: days, hours, minutes and seconds. */
const CLOCK = /^(?:(\d+) days?,? )?(?:(\d+):)?(\d+):([0-5]\d(?:[.,]\d+)?)$/;

/** Whether a cell is empty, or `\N`, which databases write for that. */
export function isEmpty(cell: string): boolean {
  return cell === "" || cell === "\\N";
}

/** Whether a cell says that it has no number. */
export function isBlank(cell: string): boolean {
  return isEmpty(cell) || /^(?:N\/?A|null)$/i.test(cell);
}

/** The cell's value if `mark` is the decimal mark, or NaN. */
export function numberOf(cell: string, mark: DecimalMark): number {
  if (WHOLE.test(cell) || (mark === "." && WITH_POINT.test(cell))) return Number(cell);
  if (/^(?:inf|infinity|∞)$/i.test(cell)) return Infinity;
  const text = cell.replace("−", "-");
  if (!PATTERNS[mark].test(text)) return NaN;
  return Number(text.replace(mark === "." ? /[^\d.e+-]/gi : /[^\d,e+-]/gi, "").replace(",", "."));
}

/** The marks with which a cell is a number. */
export function marksOf(cell: string): DecimalMark | "both" | undefined {
  if (WHOLE.test(cell)) return "both";
  // Only a point before three digits can mark thousands.
  if (WITH_POINT.test(cell) && cell[cell.length - 4] !== ".") return ".";
  const [noPoint, noComma] = [Number.isNaN(numberOf(cell, ".")), Number.isNaN(numberOf(cell, ","))];
  return noPoint ? (noComma ? undefined : ",") : noComma ? "." : "both";
}

export function isNumber(cell: string): boolean {
  return marksOf(cell) !== undefined;
}

export function isNegative(cell: string): boolean {
  return cell[0] === "-" || cell[0] === "−";
}

/** The seconds of `1:05:00` or `65:00`, or NaN. */
export function secondsOf(cell: string): number {
  const [, days = 0, hours = 0, minutes, seconds] = CLOCK.exec(cell) ?? [];
  return ((Number(days) * 24 + Number(hours)) * 60 + Number(minutes)) * 60 + Number(seconds?.replace(",", "."));
}
