import { messageOf, UserError } from "../../../schema/errors.ts";
import { fileName } from "../files/bytes.ts";
import type { Reading } from "../source.ts";
import { counted } from "../wording.ts";
import { type Column, mapLevels } from "./column.ts";
import { type Csv, type CsvColumn, cellSource, scanText, scanTyped } from "./csv-scan.ts";
import { SPACES, unquote } from "./delimiter.ts";
import { unglobbed, withDuckDB } from "./duckdb.ts";
import { plainCopy } from "./plain-copy.ts";

const FAULTS: Record<string, string> = {
  "TOO MANY COLUMNS": "has more cells than the table has columns; quote the cell that holds a separator",
  "UNQUOTED VALUE": "has a quote that is not closed; close it, or double it",
  "INVALID ENCODING": "is not UTF-8; save the file as UTF-8, or pass --encoding latin-1",
};

/** Throws for any fault but rows that end early, as some programs write those whose last cells are empty. */
async function checkFaults(csv: Csv, { reporter }: Reading): Promise<void> {
  const faults = await withDuckDB(async (connection) => {
    await connection.run(`SELECT count(COLUMNS(*)) FROM ${cellSource(csv, '"', ", store_rejects = true")}`, [
      unglobbed(csv.path),
    ]);
    const found =
      await connection.runAndReadAll(`SELECT error_type::VARCHAR, min(line)::DOUBLE, count(DISTINCT line)::DOUBLE
      FROM reject_errors WHERE trim(csv_line, E' \\t\\r\\n') <> '' GROUP BY 1 ORDER BY 2`);
    return found.getRows() as [string, number, number][];
  });
  const file = fileName(csv.path);
  const [type, line] = faults.find(([each]) => each !== "MISSING COLUMNS") ?? [];
  if (type)
    throw new UserError(
      `Line ${line} of ${file} ${FAULTS[type] ?? `cannot be read (${type.toLowerCase()}); mend it`}.`,
    );
  for (const [, first, count] of faults) {
    reporter.note(`Padded ${counted(count, "short row")} of ${file} with missing values, from line ${first} on.`);
  }
}

export async function readCsv(csv: Csv, columns: CsvColumn[], reading: Reading, plain = false): Promise<Column[]> {
  const unquoted = (read: Column[]): Column[] =>
    read.map((column) => (column.kind === "text" ? mapLevels(column, unquote) : column));
  if (csv.delimiter === SPACES) return unquoted(await scanText(csv, "", columns));
  // Sentences between tabs often hold a lone quote, which would swallow the rows up to the next.
  for (const quote of csv.delimiter === "\t" ? ["", '"'] : ['"']) {
    try {
      const read = await scanTyped(csv, quote, columns).catch((error) => {
        if (error instanceof UserError) throw error;
        return scanText(csv, quote, columns);
      });
      return quote ? read : unquoted(read);
    } catch (error) {
      // DuckDB takes a mixture of line ends only where it also drops surplus cells without a word.
      if (!plain && /invalid state/.test(messageOf(error)))
        return readCsv({ ...csv, path: await plainCopy(csv.path, "utf-8", reading.cache) }, columns, reading, true);
      if (!/CSV Error on Line/.test(messageOf(error))) throw error;
    }
  }
  await checkFaults(csv, reading);
  return scanText(csv, '"', columns, ", null_padding = true, parallel = false");
}
