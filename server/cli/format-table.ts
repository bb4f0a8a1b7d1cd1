import { printable } from "./print.ts";

/** Enough for every player, or the usual 21 epochs. A game's lists would each fill a screen. */
const ITEMS_SHOWN = 24;

/** Five significant digits, or more where the whole part has more. */
function formatNumber(value: number): string {
  return String(Math.abs(value) >= 1e4 ? Math.round(value) : Number(value.toPrecision(5)));
}

/** With commas between them, so a name that holds one is put in quotes. */
export function formatItems(items: readonly unknown[]): string {
  const shown = items
    .slice(0, ITEMS_SHOWN)
    .map((item) => (typeof item === "string" && item.includes(",") ? `"${printable(item)}"` : formatCell(item)));
  return shown.join(", ") + (items.length > ITEMS_SHOWN ? `, … ${items.length - ITEMS_SHOWN} more` : "");
}

function formatCell(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (typeof value === "number") return formatNumber(value);
  if (Array.isArray(value)) return `[${formatItems(value)}]`;
  return printable(typeof value === "object" ? JSON.stringify(value) : String(value));
}

function widest(cells: string[]): number {
  return cells.reduce((width, cell) => Math.max(width, cell.length), 0);
}

/** Pads numbers on the right until their decimal points line up. */
function alignPoints(cells: string[]): string[] {
  const tails = cells.map((cell) => cell.replace(/^-?\d*/, ""));
  const width = widest(tails);
  return cells.map((cell, row) => cell + " ".repeat(width - tails[row].length));
}

function formatColumn(name: string, values: unknown[]): string[] {
  const numeric = values.some((value) => typeof value === "number");
  const body = values.map(formatCell);
  const cells = [printable(name), ...(numeric ? alignPoints(body) : body)];
  const width = widest(cells);
  return cells.map((cell) => (numeric ? cell.padStart(width) : cell.padEnd(width)));
}

/** Aligned columns under their names, with numbers to the right. */
export function formatTable(rows: readonly object[], names: string[] = Object.keys(rows[0] ?? {})): string {
  const columns = names.map((name) =>
    formatColumn(
      name,
      rows.map((row) => Reflect.get(row, name)),
    ),
  );
  const line = (index: number): string => columns.map((cells) => cells[index]).join("  ");
  return Array.from({ length: rows.length + 1 }, (_, index) => line(index).trimEnd()).join("\n");
}
