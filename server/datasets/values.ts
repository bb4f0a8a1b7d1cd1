import { UserError } from "../../schema/errors.ts";

export type Values = Uint8Array | Int32Array | Float32Array | Float64Array;

/** Node reads no file of 2 GiB or more in one piece, and each array is stored as one file. */
export const MAX_ARRAY_BYTES = 2_000_000_000;
const TILE = 256;

export function valueCount(shape: number[]): number {
  return shape.reduce((size, length) => size * length, 1);
}

export function range(start: number, end: number): Int32Array {
  const indices = new Int32Array(end - start);
  for (let index = 0; index < indices.length; index++) indices[index] = start + index;
  return indices;
}

/** Several times as fast as a typed array's own `filter`, which tells on a million rows. */
export function where(rows: Int32Array, test: (row: number, index: number) => boolean): Int32Array {
  const kept = new Int32Array(rows.length);
  let count = 0;
  for (let index = 0; index < rows.length; index++) if (test(rows[index], index)) kept[count++] = rows[index];
  return kept.slice(0, count);
}

/** At most `count` of the rows, evenly spaced. */
export function thin(rows: Int32Array, count: number): Int32Array {
  const step = Math.ceil(rows.length / count);
  return where(rows, (_, index) => index % step === 0);
}

export function hasInfinity(values: Values): boolean {
  for (let index = 0; index < values.length; index++)
    if (Math.abs(values[index]) === Number.POSITIVE_INFINITY) return true;
  return false;
}

/** The index of the first NaN or infinity, or −1. */
export function firstNonFinite(values: Values): number {
  for (let index = 0; index < values.length; index++) if (!Number.isFinite(values[index])) return index;
  return -1;
}

export function checkBytes(bytes: number, what: string, cure: string): void {
  if (bytes <= MAX_ARRAY_BYTES) return;
  throw new UserError(`${what} would take ${(bytes / 1e9).toFixed(1)} GB, and the limit is 2 GB; ${cure}.`);
}

function allocateLike<Array extends Values>(model: Array, length: number): Array {
  return new (model.constructor as new (length: number) => Array)(length);
}

/** The array, or a longer copy of it with room for `length` values. Room that is never written takes no memory. */
export function withRoom<Array extends Values>(values: Array, length: number): Array {
  if (length <= values.length) return values;
  const longer = allocateLike(values, Math.max(length, values.length * (length < 2 ** 18 ? 8 : 2)));
  longer.set(values);
  return longer;
}

/** Rows of `size` values each, in the order given. */
export function gather<Array extends Values>(values: Array, rows: ArrayLike<number>, size = 1): Array {
  const gathered = allocateLike(values, rows.length * size);
  for (let index = 0; index < rows.length; index++) {
    if (size === 1) gathered[index] = values[rows[index]];
    else gathered.set(values.subarray(rows[index] * size, (rows[index] + 1) * size), index * size);
  }
  return gathered;
}

/** Like `gather` for ascending rows, with no copy where they are all there are. */
export function keepRows<Array extends Values>(values: Array, rows: Int32Array, size = 1): Array {
  return rows.length * size === values.length ? values : gather(values, rows, size);
}

export function concatenate<Array extends Values>(parts: Array[]): Array {
  if (parts.length === 1) return parts[0];
  const whole = allocateLike(
    parts[0],
    parts.reduce((length, part) => length + part.length, 0),
  );
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

export function meanRow(values: Values, rows: Int32Array, size: number): Float32Array {
  const sums = new Float64Array(size);
  let index = 0;
  // Four rows at once, in their order, spare three of four passes over the sums.
  for (; index + 4 <= rows.length; index += 4) {
    const [a, b, c, d] = [rows[index] * size, rows[index + 1] * size, rows[index + 2] * size, rows[index + 3] * size];
    for (let at = 0; at < size; at++)
      sums[at] = sums[at] + values[a + at] + values[b + at] + values[c + at] + values[d + at];
  }
  for (const row of rows.subarray(index)) for (let at = 0; at < size; at++) sums[at] += values[row * size + at];
  return Float32Array.from(sums, (sum) => sum / rows.length);
}

/** Reorders rows of `height` × `width` values each into `width` × `height`. */
export function transposeRows<Array extends Values>(values: Array, height: number, width: number): Array {
  return transposeInto(allocateLike(values, values.length), values, height, width);
}

export function transposeInto<Array extends Values>(
  target: Array,
  values: Values,
  height: number,
  width: number,
): Array {
  for (let start = 0; start < values.length; start += height * width) {
    // The inner loop runs along the longer side, in tiles that stay in the processor's cache.
    if (height > width) copyLines(target, values, start, width, height, [height, 1], [1, width]);
    else copyLines(target, values, start, height, width, [1, height], [width, 1]);
  }
  return target;
}

/** Copies `count` lines of `length` values. Each pair has the step from line to line, and the step along a line. */
function copyLines(
  target: Values,
  values: Values,
  start: number,
  count: number,
  length: number,
  [toLine, toStep]: number[],
  [fromLine, fromStep]: number[],
): void {
  for (let first = 0; first < length; first += TILE) {
    const last = Math.min(length, first + TILE);
    for (let line = 0; line < count; line++) {
      const to = start + line * toLine;
      const from = start + line * fromLine;
      for (let at = first; at < last; at++) target[to + at * toStep] = values[from + at * fromStep];
    }
  }
}
