import { UserError } from "../../../schema/errors.ts";
import { unknownName } from "../../../schema/suggest.ts";
import { fileName, readingAs, readText } from "../files/bytes.ts";
import { visitZip } from "../files/zip.ts";
import type { Reading } from "../source.ts";
import { list } from "../wording.ts";
import { type Column, textColumn } from "./column.ts";
import { type Layout, layoutOf, PREVIEW_ROWS } from "./layout.ts";
import { uniqueNames } from "./names.ts";
import type { Sheet, Wanted } from "./sheet.ts";

const MAX_WORKBOOK_BYTES = 500e6;

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString();
  return typeof cell === "object" && cell !== null ? JSON.stringify(cell) : String(cell ?? "");
}

function gridSheet(rows: unknown[][], { start, names, named }: Layout): Sheet {
  const body = rows.slice(start);
  function column({ index, verbatim }: Wanted): Column {
    const cells = body.map((row) => row[index] ?? null);
    if (verbatim || cells.some((cell) => cell !== null && typeof cell !== "number")) {
      return textColumn(names[index], cells.map(cellText));
    }
    return {
      kind: "number",
      name: names[index],
      values: Float64Array.from(cells, (cell) => (cell as number) ?? Number.NaN),
    };
  }
  return { names, named, read: async (columns) => columns.map(column) };
}

function openGrid(path: string, rows: unknown[][], expected: string[], reading: Reading): Sheet {
  const preview = rows.slice(0, PREVIEW_ROWS).map((row) => row.map(cellText));
  return gridSheet(rows, layoutOf(path, preview, expected, reading));
}

export async function openWorkbook(path: string, expected: string[], reading: Reading): Promise<Sheet> {
  const { default: readWorkbook } = await import("read-excel-file/node");
  const sheets = await readingAs(path, "a workbook", async () => {
    let unpacked = 0;
    await visitZip(path, async ({ size, open }) => {
      unpacked += size;
      if (unpacked > MAX_WORKBOOK_BYTES)
        throw new UserError(`${fileName(path)} unpacks to more than 500 MB; save it as CSV.`);
      // Reading an entry through proves that it is no longer than it says.
      for await (const _ of open());
    });
    return readWorkbook(path);
  });
  const wanted = reading.options.sheet;
  const isTable = (rows: unknown[][]): boolean =>
    rows.filter((row) => row.filter((cell) => cell !== null).length > 1).length > 2;
  const found = sheets.filter(({ sheet, data }) => (wanted === undefined ? isTable(data) : sheet === wanted));
  const namesOf = (some: typeof sheets): string[] => some.map(({ sheet }) => sheet);
  if (wanted !== undefined && found.length === 0) throw unknownName("sheet", wanted, namesOf(sheets));
  if (found.length > 1)
    throw new UserError(`${fileName(path)} has the tables ${list(namesOf(found))}; choose one with --sheet.`);
  return openGrid(path, (found[0] ?? sheets[0]).data, expected, reading);
}

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

/** The shapes of JSON that DuckDB does not take for a table: records under a key, rows as lists, and columns by name. */
export async function openDocument(path: string, expected: string[], reading: Reading): Promise<Sheet> {
  const text = await readText(path);
  const document: unknown = await readingAs(path, "JSON", async () => JSON.parse(text));
  const headed = (names: unknown[], rows: unknown[][]): Sheet =>
    gridSheet(rows, { start: 0, names: uniqueNames(names.map(String)), named: true });
  const members = isObject(document) ? Object.values(document) : [];
  const rows = [document, ...members].find((value) => Array.isArray(value) && isObject(value[0])) as
    | object[]
    | undefined;

  if (rows?.every(Array.isArray)) {
    const { columns } = document as { columns?: unknown };
    return Array.isArray(columns) ? headed(columns, rows) : openGrid(path, rows, expected, reading);
  }
  if (rows?.every(isObject)) {
    const records = rows.map((row) => new Map(Object.entries(row)));
    const names = [...new Set(records.flatMap((record) => [...record.keys()]))];
    return headed(
      names,
      records.map((record) => names.map((name) => record.get(name))),
    );
  }
  if (members.length > 0 && members.every(isObject)) {
    return headed(
      Object.keys(document as object),
      Object.keys(members[0]).map((row) => members.map((column) => column[row])),
    );
  }
  throw new UserError(`${fileName(path)} holds no table; save it as a list with an object for each row.`);
}
