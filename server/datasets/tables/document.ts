import { UserError } from "../../../schema/errors.ts";
import { fileName, readingAs, readText } from "../files/bytes.ts";
import type { Reading } from "../source.ts";
import { gridSheet, openGrid } from "./grid.ts";
import { uniqueNames } from "./names.ts";
import type { Sheet } from "./sheet.ts";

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
