import {
  type DuckDBResult,
  DuckDBTypeId,
  type DuckDBValueConverter,
  type Json,
  JsonDuckDBValueConverter,
} from "@duckdb/node-api";
import { csvFormatRows } from "d3-dsv";
import { formatTable } from "./format-table.ts";
import { write } from "./print.ts";

const PAGE_ROWS = 2000;

export type RowFormat = "table" | "csv" | "json";

/** DuckDB's own converter makes text of every wide number. Here only one that a double cannot hold stays text. */
const toJson: DuckDBValueConverter<Json> = (value, type) => {
  if (typeof value === "bigint" && Number.isSafeInteger(Number(value))) return Number(value);
  if (value !== null && type.typeId === DuckDBTypeId.DECIMAL) return Number(String(value));
  return JsonDuckDBValueConverter(value, type, toJson);
};

/** A spreadsheet would run text that starts like a formula, so it gets the apostrophe that marks text. */
function csvCell(value: Json): string {
  if (typeof value === "object") return value === null ? "" : JSON.stringify(value);
  return typeof value === "string" && /^[=+\-@\t\r]/.test(value) && Number.isNaN(Number(value))
    ? `'${value}`
    : String(value);
}

/** DuckDB's chunks can be as small as a row, and a table's columns are aligned within a page. */
async function* pagesOf(result: DuckDBResult): AsyncIterable<Json[][]> {
  const rows: Json[][] = [];
  for await (const chunk of result) if (rows.push(...chunk.convertRows(toJson)) >= PAGE_ROWS) yield rows.splice(0);
  if (rows.length > 0) yield rows;
}

/** Prints a result page by page, so that its size does not matter. */
export async function printRows(result: DuckDBResult, format: RowFormat): Promise<void> {
  const names = result.deduplicatedColumnNames();
  const objectOf = (row: Json[]): object => Object.fromEntries(names.map((name, index) => [name, row[index]]));
  const csvLines = (rows: Json[][]): string => `${csvFormatRows(rows.map((row) => row.map(csvCell)))}\n`;
  const { start, between, end, print } = {
    table: {
      start: "",
      between: "\n",
      end: "",
      print: (rows: Json[][]) => `${formatTable(rows.map(objectOf), names)}\n`,
    },
    csv: {
      start: csvLines([names]),
      between: "",
      end: "",
      print: (rows: Json[][]) => (rows.length > 0 ? csvLines(rows) : ""),
    },
    json: {
      start: "[",
      between: ",",
      end: "]\n",
      print: (rows: Json[][]) => JSON.stringify(rows.map(objectOf)).slice(1, -1),
    },
  }[format];
  let pages = 0;
  for await (const rows of pagesOf(result)) await write((pages++ > 0 ? between : start) + print(rows));
  await write((pages > 0 ? "" : start + print([])) + end);
}
