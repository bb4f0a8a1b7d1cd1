import { isGzipped } from "../files/bytes.ts";
import type { Column } from "./column.ts";
import { SPACES } from "./delimiter.ts";
import { literal } from "./duckdb.ts";
import { cellsInText } from "./limits.ts";
import type { DecimalMark } from "./numbers.ts";
import { scan } from "./scan.ts";

export interface Csv {
  path: string;
  delimiter: string;
  /** Rows above the data. */
  skip: number;
  width: number;
  mark?: DecimalMark;
  /** Known spellings of a missing value. */
  nulls: string[];
}

export interface CsvColumn {
  name: string;
  index: number;
  /** Whether its first rows are plain numbers. */
  numeric: boolean;
}

/** Other spellings are found too, but only by reading their column a second time. */
const NULLS = ["", "?", "NA", "N/A", "n/a", "#N/A", "null", "NULL", "None", "-"];

/** Gives the cells as c0, c1 and so on: as text, but for those in `doubles`. */
export function cellSource(csv: Csv, quote: string, settings = "", doubles = new Set<number>()): string {
  const { path, delimiter, skip, width } = csv;
  const indices = [...Array(width).keys()];
  const spaced = delimiter === SPACES;
  const columns = spaced
    ? "line: 'VARCHAR'"
    : indices.map((index) => `c${index}: '${doubles.has(index) ? "DOUBLE" : "VARCHAR"}'`);
  const reader = `read_csv($1, auto_detect = false, header = false, skip = ${skip}, columns = {${columns}},
    delim = ${literal(spaced ? "\x1f" : delimiter)}, quote = '${quote}', escape = '${quote}', hive_partitioning = false,
    compression = '${isGzipped(path) ? "gzip" : "none"}'${settings})`;
  if (!spaced) return reader;
  const cells = `SELECT regexp_extract_all(line, '"[^"]*"|\\S+') AS cells FROM ${reader} WHERE line NOT LIKE '#%'`;
  const whole = `CASE WHEN len(cells) IN (0, ${width}) THEN true ELSE error('a row has ' || len(cells) || ' of ${width} cells') END`;
  return `(SELECT ${indices.map((index) => `cells[${index + 1}] AS c${index}`)} FROM (${cells}) WHERE ${whole})`;
}

/** The quick way: the reader parses the numbers itself, and fails at the first cell that is none. */
export function scanTyped(csv: Csv, quote: string, columns: CsvColumn[]): Promise<Column[]> {
  const doubles = new Set(columns.filter(({ numeric }) => numeric).map(({ index }) => index));
  const nulls = [...new Set(["", ...csv.nulls])].map(literal);
  const settings = `, nullstr = [${nulls}], decimal_separator = '${csv.mark === "comma" ? "," : "."}'`;
  const fields = columns.map(({ name, index, numeric }) => ({
    name,
    text: `c${index}::VARCHAR`,
    number: numeric ? `c${index}` : undefined,
  }));
  return scan(
    { from: cellSource(csv, quote, settings, doubles), path: csv.path, cells: cellsInText(csv.path) },
    fields,
  );
}

export function scanText(csv: Csv, quote: string, columns: CsvColumn[], settings = ""): Promise<Column[]> {
  const fields = columns.map(({ name, index, numeric }) => {
    const text = `c${index}`;
    const written = csv.mark === "comma" ? `replace(replace(${text}, '.', 'x'), ',', '.')` : text;
    const unread = `CASE WHEN NOT list_contains([${NULLS.map(literal)}], trim(${text})) THEN 'inf'::DOUBLE END`;
    return { name, text, number: numeric ? `coalesce(try_cast(${written} AS DOUBLE), ${unread})` : undefined };
  });
  return scan({ from: cellSource(csv, quote, settings), path: csv.path, cells: cellsInText(csv.path) }, fields);
}
