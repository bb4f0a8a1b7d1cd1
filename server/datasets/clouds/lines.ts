import { withRoom } from "../values.ts";

/** The numbers of a text's lines, less the empty ones. Whatever is no number is NaN. */
export interface Lines {
  count: number;
  values: Float64Array;
  /** Where each line starts in `values`, and where the last one ends. */
  starts: Int32Array;
}

const [NEWLINE, RETURN, SPACE, COMMA, MINUS, POINT, ZERO, SEMICOLON] = Buffer.from("\n\r ,-.0;");
const POWERS_OF_TEN = Array.from({ length: 16 }, (_, exponent) => Number(`1e${exponent}`));
/** A comma is the decimal mark where something else separates the numbers. */
const DECIMAL_COMMA = /\d,\d+(e[-+]?\d+)?[ \t;]+[-+]?\d|\d[ \t;]+[-+]?\d+,\d/i;

/** Up to 15 digits and their power of ten are exact, so one division rounds as `Number` does, in a fifth of its time. */
function numberAt(text: string, start: number, end: number): number {
  const first = text.charCodeAt(start) === MINUS ? start + 1 : start;
  let digits = 0;
  let point = -1;
  for (let at = first; at < end; at++) {
    const code = text.charCodeAt(at);
    if (code >= ZERO && code <= ZERO + 9 && at - first < 15) digits = 10 * digits + (code - ZERO);
    else if (code === POINT && point < 0) point = at;
    else return Number(text.slice(start, end));
  }
  if (end - first === Number(point >= 0)) return Number.NaN;
  return (first > start ? -digits : digits) / POWERS_OF_TEN[point < 0 ? 0 : end - point - 1];
}

export function numberLines(written: string): Lines {
  const text = `${written.includes(",") && DECIMAL_COMMA.test(written) ? written.replaceAll(",", ".") : written}\n`;
  let values = new Float64Array(text.length >> 3);
  let starts = new Int32Array(2);
  let count = 0;
  let size = 0;
  let start = 0;
  // Whether the cell before the next comma or semicolon has its number.
  let filled = false;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const parts = code === COMMA || code === SEMICOLON;
    if (code > SPACE && !parts) continue;
    if (at > start || (parts && !filled)) {
      values = withRoom(values, size + 1);
      values[size++] = numberAt(text, start, at);
      filled = true;
    }
    start = at + 1;
    const ends = code === NEWLINE || code === RETURN;
    if (parts || ends) filled = false;
    if (ends && size > starts[count]) {
      starts = withRoom(starts, ++count + 1);
      starts[count] = size;
    }
  }
  return { count, values, starts };
}

/** The number in one column of a line, or NaN where the line is shorter. */
export function cellAt({ values, starts }: Lines, line: number, column: number): number {
  const at = starts[line] + column;
  return at < starts[line + 1] ? values[at] : Number.NaN;
}

/** The first three numbers of each line from `first` up to `end`. */
export function pointsIn(lines: Lines, first: number, end: number): Float64Array {
  const points = new Float64Array(3 * (end - first));
  for (let line = first, at = 0; line < end; line++)
    for (let axis = 0; axis < 3; axis++) points[at++] = cellAt(lines, line, axis);
  return points;
}

export const isPoint = (lines: Lines, line: number): boolean =>
  Number.isFinite(cellAt(lines, line, 0) + cellAt(lines, line, 1) + cellAt(lines, line, 2));
