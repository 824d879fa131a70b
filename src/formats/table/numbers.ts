// Numbers as people write them: with a decimal point or comma, and perhaps with their thousands marked.
export type DecimalMark = "." | ",";

const patternOf = (mark: string, group: string): RegExp =>
  new RegExp(
    `^[+-]?(?:(?:\\d+|[1-9]\\d{0,2}(?:[${group} '’\\u00a0\\u202f]\\d{3})+)(?:[${mark}]\\d*)?|[${mark}]\\d+)(?:e[+-]?\\d+)?$`,
    "i",
  );
const PATTERNS = { ".": patternOf(".", ","), ",": patternOf(",", ".") };

/** Whether a cell says that it has no number. */
export function isBlank(cell: string): boolean {
  return cell === "" || /^(?:\\N|N\/?A|null)$/i.test(cell);
}

/** The cell's value if `mark` is the decimal mark, or NaN. */
export function numberOf(cell: string, mark: DecimalMark): number {
  if (/^\d+$/.test(cell)) return Number(cell);
  if (/^(?:inf|infinity|∞)$/i.test(cell)) return Infinity;
  const text = cell.replace("−", "-");
  if (!PATTERNS[mark].test(text)) return NaN;
  return Number(text.replace(mark === "." ? /[^\d.e+-]/gi : /[^\d,e+-]/gi, "").replace(",", "."));
}

export function isNumber(cell: string): boolean {
  return !Number.isNaN(numberOf(cell, ".")) || !Number.isNaN(numberOf(cell, ","));
}

/** The marks that some of the cells cannot be read without. */
export function marksOf(cells: Iterable<string>): DecimalMark[] {
  const marks = new Set<DecimalMark>();
  for (const cell of cells) {
    const [noPoint, noComma] = [Number.isNaN(numberOf(cell, ".")), Number.isNaN(numberOf(cell, ","))];
    if (noPoint !== noComma) marks.add(noPoint ? "," : ".");
  }
  return [...marks];
}
