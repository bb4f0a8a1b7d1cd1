import { UserError } from "../../../schema/errors.ts";
import { fileName, readingAs } from "../files/bytes.ts";
import type { Reading } from "../source.ts";
import { quote } from "../wording.ts";
import type { Column } from "./column.ts";
import { readCsv } from "./csv.ts";
import { delimiterOf, previewRows } from "./delimiter.ts";
import { cleanText } from "./interpret.ts";
import { layoutOf, PREVIEW_ROWS } from "./layout.ts";
import { decimalMarkOf, MISSING_NUMBER } from "./numbers.ts";
import type { Sheet } from "./sheet.ts";

/** CSV and its kin. DuckDB is told the layout and the types, since its own guesses can lose rows and digits. */
export function openDelimited(path: string, lines: string[], expected: string[], reading: Reading): Sheet {
  const { options } = reading;
  const head = lines.slice(0, PREVIEW_ROWS);
  const delimiter = delimiterOf(head);
  const rows = previewRows(head, delimiter);
  const { start, names, named } = layoutOf(path, rows, expected, reading);
  const body = rows.slice(start);
  const mark = options.decimal ?? decimalMarkOf(body.flatMap((row) => row.map((cell) => cell.trim())));
  const plain = mark === "comma" ? /^[-+]?(\d+,?\d*|,\d+)(e[-+]?\d+)?$/i : /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

  return {
    names,
    named,
    mark,
    read(columns): Promise<Column[]> {
      const isPlain = (cell = ""): boolean =>
        plain.test(cell.trim()) || MISSING_NUMBER.test(cleanText(cell, options.missing) ?? "-");
      const fields = columns.map(({ index, verbatim }) => ({
        name: names[index],
        index,
        numeric: !verbatim && body.every((row) => isPlain(row[index])),
      }));
      const cells = fields.filter(({ numeric }) => numeric).flatMap(({ index }) => body.map((row) => row[index] ?? ""));
      const open = delimiter === ";" && !mark ? cells.find((cell) => /\d\.\d/.test(cell)) : undefined;
      if (open) {
        throw new UserError(
          `The number ${quote(open)} in ${fileName(path)} can be read in two ways; pass --decimal point or --decimal comma.`,
        );
      }
      const nulls = cells.filter((cell) => cleanText(cell) === null);
      const csv = { path, delimiter, skip: start, width: names.length, mark, nulls, options };
      return readingAs(path, "a table", () => readCsv(csv, fields, reading));
    },
  };
}
