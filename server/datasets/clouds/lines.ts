import { withRoom } from "../values.ts";

/** The numbers of a text's lines, less the empty ones. Whatever is no number is NaN. */
export interface Lines {
  count: number;
  values: Float64Array;
  /** Where each line starts in `values`, and where the last one ends. */
  starts: Int32Array;
}

const [NEWLINE, RETURN, SPACE, COMMA, MINUS, POINT, ZERO, SEMICOLON] = Buffer.from("\n\r ,-.0;");
/** Up to 15 digits and their power of ten are exact, so one division rounds as `Number` does, in far less time. */
const POWERS_OF_TEN = Float64Array.from({ length: 16 }, (_, exponent) => Number(`1e${exponent}`));
/** A comma is the decimal mark where something else separates the numbers. */
const DECIMAL_COMMA = /\d,\d+(e[-+]?\d+)?[ \t;]+[-+]?\d|\d[ \t;]+[-+]?\d+,\d/i;

const isSeparator = (byte: number): boolean => byte <= SPACE || byte === COMMA || byte === SEMICOLON;

/** Writes the number that begins at `start` into `values`, and gives its end. */
function readNumber(bytes: Buffer, start: number, values: Float64Array, index: number): number {
  const first = bytes[start] === MINUS ? start + 1 : start;
  let end = first;
  let digits = 0;
  let point = -1;
  for (; ; end++) {
    const digit = bytes[end] - ZERO;
    if (digit >= 0 && digit <= 9) digits = 10 * digits + digit;
    else if (bytes[end] === POINT && point < 0) point = end;
    else break;
  }
  const count = end - first - (point < 0 ? 0 : 1);
  if (isSeparator(bytes[end]) && count > 0 && count < POWERS_OF_TEN.length) {
    values[index] = (first > start ? -digits : digits) / POWERS_OF_TEN[point < 0 ? 0 : end - point - 1];
    return end;
  }
  while (!isSeparator(bytes[end])) end++;
  values[index] = Number(bytes.toString("latin1", start, end));
  return end;
}

/** Remarks after `#` or `//` are left out. */
export function numberLines(written: string): Lines {
  const bare = written.includes("#") || written.includes("//") ? written.replace(/(#|\/\/).*/g, "") : written;
  return linesIn(Buffer.from(`${bare.includes(",") && DECIMAL_COMMA.test(bare) ? bare.replaceAll(",", ".") : bare}\n`));
}

function linesIn(bytes: Buffer): Lines {
  let values = new Float64Array(bytes.length >> 2);
  let starts = new Int32Array(2 + (bytes.length >> 4));
  let count = 0;
  let size = 0;
  // Whether the cell before the next comma or semicolon has its number.
  let filled = false;
  for (let at = 0; at < bytes.length; at++) {
    if (size + 2 > values.length) values = withRoom(values, size + 2);
    if (!isSeparator(bytes[at])) {
      at = readNumber(bytes, at, values, size++);
      filled = true;
    }
    const byte = bytes[at];
    if (byte === COMMA || byte === SEMICOLON) {
      if (!filled) values[size++] = Number.NaN;
      filled = false;
    } else if ((byte === NEWLINE || byte === RETURN) && size > starts[count]) {
      if (++count === starts.length) starts = withRoom(starts, count + 1);
      starts[count] = size;
      filled = false;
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
