import { UserError } from "../../../schema/errors.ts";
import { fileName, readingAs } from "../files/bytes.ts";
import type { Reading } from "../source.ts";
import { quote } from "../wording.ts";
import type { Column } from "./column.ts";
import { readCsv } from "./csv.ts";
import { delimiterOf, splitRows } from "./delimiter.ts";
import { layoutOf, PREVIEW_ROWS } from "./layout.ts";
import { decimalMarkOf, MISSING_NUMBER } from "./numbers.ts";
import type { Sheet, Wanted } from "./sheet.ts";
import { areLetterCodes, cleanText, isPadded } from "./spellings.ts";

/** CSV and its kin. DuckDB is told the layout and the types, since its own guesses can lose rows and digits. */
export function openDelimited(path: string, lines: string[], expected: string[], reading: Reading): Sheet {
  const { options } = reading;
  const head = lines.slice(0, PREVIEW_ROWS);
  const delimiter = delimiterOf(head);
  const rows = splitRows(head, delimiter);
  const { start, names, named } = layoutOf(path, rows, expected, reading);
  const body = rows.slice(start);
  const mark = options.decimal ?? decimalMarkOf(body.flatMap((row) => row.map((cell) => cell.trim())));
  const plain = mark === "comma" ? /^[-+]?(\d+,?\d*|,\d+)(e[-+]?\d+)?$/i : /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
  const isPlain = (cell: string): boolean =>
    (plain.test(cell.trim()) && !isPadded(cell)) || MISSING_NUMBER.test(cleanText(cell, options.missing) ?? "-");
  const cellsIn = ({ index }: Wanted): string[] => body.map((row) => row[index] ?? "");

  function read(columns: Wanted[]): Promise<Column[]> {
    const fields = columns.map((column) => ({
      ...column,
      name: names[column.index],
      numeric: !column.verbatim && cellsIn(column).every(isPlain),
    }));
    const cells = fields.filter(({ numeric }) => numeric).flatMap(cellsIn);
    const open = delimiter === ";" && !mark ? cells.find((cell) => /\d\.\d/.test(cell)) : undefined;
    if (open) {
      throw new UserError(
        `The number ${quote(open)} in ${fileName(path)} can be read in two ways; pass --decimal point or --decimal comma.`,
      );
    }
    // DuckDB takes these for missing in every column, but keys and codes must stay as they are written.
    const literal = options.id !== undefined || columns.map(cellsIn).some(areLetterCodes);
    const nulls = literal ? [] : [...cells.filter((cell) => cleanText(cell) === null), ...options.missing];
    const csv = { path, delimiter, skip: start, width: names.length, mark, nulls };
    return readingAs(path, "a table", () => readCsv(csv, fields, reading));
  }
  return { names, named, mark, read };
}
