import { fileName } from "../files/bytes.ts";
import type { Reading } from "../source.ts";
import { range, where } from "../values.ts";
import { type Column, isBlank } from "./column.ts";

const TOTAL = /^(grand )?(totals?|sum)\s?:?$/i;

/** The rows of data: neither the empty ones nor a last one of totals. */
export async function dataRows(
  path: string,
  columns: Column[],
  readOthers: () => Promise<Column[]>,
  { reporter }: Reading,
): Promise<Int32Array> {
  const all = range(0, columns[0].values.length);
  const filledIn = (some: Column[]): Int32Array => where(all, (row) => !some.every((column) => isBlank(column, row)));
  let rows = filledIn(columns);
  // A row with a value in an excluded column still counts, or later rows would get the wrong ids.
  if (rows.length < all.length) rows = filledIn([...columns, ...(await readOthers())]);
  const last = rows[rows.length - 1];
  const isTotal = (column: Column): boolean =>
    column.kind === "text" &&
    TOTAL.test(column.levels[column.values[last]] ?? "") &&
    column.values.indexOf(column.values[last]) === last;
  if (!columns.some(isTotal)) return rows;
  reporter.note(`Skipped the row of totals that ends ${fileName(path)}.`);
  return rows.subarray(0, -1);
}
