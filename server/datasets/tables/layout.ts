import { UserError } from "../../../schema/errors.ts";
import { fileName } from "../files/bytes.ts";
import type { Reading } from "../source.ts";
import { counted } from "../wording.ts";
import { isDate } from "./dates.ts";
import { matchName, uniqueNames } from "./names.ts";
import { isNumber, MISSING_NUMBER } from "./numbers.ts";
import { cleanText } from "./spellings.ts";

export const PREVIEW_ROWS = 200;
const TITLE_ROWS = 30;

/** Where a table stands in a grid of cells. */
export interface Layout {
  /** The first row of data. */
  start: number;
  names: string[];
  named: boolean;
}

const filled = (row: string[]): number => row.filter((cell) => cell.trim() !== "").length;
const isValue = (cell: string): boolean => isNumber(cell) || isDate(cell);

export function commonest(values: number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

/** Titles and remarks are narrower than the table, and either hold one cell or are set off by an empty row. */
function firstRow(rows: string[][], expected: string[]): number {
  const width = commonest(rows.map(filled).filter(Boolean));
  const isWide = (row: string[]): boolean => filled(row) > Math.max(1, width / 2);
  const names = expected.filter((name) => !isNumber(name));
  const headed = rows
    .slice(0, TITLE_ROWS)
    .findIndex((row) => isWide(row) && names.some((name) => matchName(name, row) >= 0));
  if (headed >= 0 && !rows.slice(0, headed).some((row) => isWide(row) && row.some(isValue))) return headed;
  const wide = rows.findIndex(isWide);
  let first = Math.max(0, wide);
  while (first > 0 && filled(rows[first - 1]) > 1 && rows[first - 1].length >= width) first--;
  return first;
}

function hasHeader([first, ...body]: string[][], expected: string[]): boolean {
  const cells = first.map((cell) => cell.trim());
  const columns = cells.map((_, index) =>
    body.map((row) => cleanText(row[index] ?? "")).filter((cell): cell is string => cell !== null),
  );
  const recurs = cells.map((cell, index) => columns[index].includes(cell));
  if (expected.some((name) => !isNumber(name) && recurs[matchName(name, cells)] === false)) return true;
  // pandas numbers the columns that it has no names for.
  const labels = cells.filter(Boolean);
  if (
    labels.length > 2 &&
    labels.slice(0, -1).every((cell, index) => cell === String(index)) &&
    columns.some((column) => column.some((cell) => /\d\.\d/.test(cell)))
  )
    return true;
  const above = cells.filter((_, index) => columns[index].filter(isValue).length > columns[index].length / 2);
  if (above.some((cell) => cleanText(cell) !== null && !MISSING_NUMBER.test(cell) && !isValue(cell))) return true;
  return !above.some(isValue) && !recurs.includes(true);
}

/** `expected` holds names that the table should have, which settle whether its first row is a header. */
export function layoutOf(path: string, rows: string[][], expected: string[], { options, reporter }: Reading): Layout {
  const first = firstRow(rows, expected);
  const table = rows.slice(first).filter(filled);
  if (table.length === 0) throw new UserError(`${fileName(path)} is empty.`);
  const named = options.header ?? hasHeader(table, expected);
  const skipped = rows.slice(0, first).filter(filled).length;
  if (skipped > 0) reporter.note(`Skipped ${counted(skipped, "line")} above the table in ${fileName(path)}.`);
  if (!named && options.header === undefined) {
    reporter.note(`The first row of ${fileName(path)} is read as data; pass --header if it names the columns.`);
  }
  const width = Math.max(table[0].length, commonest(table.map((row) => row.length)));
  // R writes no heading above its row names.
  const shifted = table[0].length === width - 1 && table.slice(1).every((row) => row[width - 1]?.trim());
  const header = named ? [...(shifted ? [""] : []), ...table[0]] : [];
  const names = uniqueNames(Array.from({ length: width }, (_, index) => header[index]?.replace(/^# (?=\S)/, "") ?? ""));
  return { start: named ? first + 1 : first, names, named };
}
