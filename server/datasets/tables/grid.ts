import type { Reading } from "../source.ts";
import { type Column, textColumn } from "./column.ts";
import { type Layout, layoutOf, PREVIEW_ROWS } from "./layout.ts";
import type { Sheet, Wanted } from "./sheet.ts";

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString();
  return typeof cell === "object" && cell !== null ? JSON.stringify(cell) : String(cell ?? "");
}

/** Rows of cells that are already in memory. */
export function gridSheet(rows: unknown[][], { start, names, named }: Layout): Sheet {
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

export function openGrid(path: string, rows: unknown[][], expected: string[], reading: Reading): Sheet {
  const preview = rows.slice(0, PREVIEW_ROWS).map((row) => row.map(cellText));
  return gridSheet(rows, layoutOf(path, preview, expected, reading));
}
