import { once } from "node:events";
import { inspect } from "node:util";

/** Enough for every player, or the usual 21 epochs. A game's lists would each fill a screen. */
const ITEMS_SHOWN = 24;

let written = false;

export function hasWritten(): boolean {
  return written;
}

/** Waits for a slow reader, so that large output is never held in memory. */
export async function write(text: string): Promise<void> {
  written = true;
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value));
}

/** Users' text must not move the cursor or colour the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (control) => inspect(control).slice(1, -1));
}

/** Five significant digits, or more where the whole part has more. */
function formatNumber(value: number): string {
  return String(Math.abs(value) >= 1e4 ? Math.round(value) : Number(value.toPrecision(5)));
}

function formatList(items: unknown[]): string {
  const rest = items.length > ITEMS_SHOWN ? `, … ${items.length - ITEMS_SHOWN} more` : "";
  return `[${items.slice(0, ITEMS_SHOWN).map(formatCell).join(", ")}${rest}]`;
}

function formatCell(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (typeof value === "number") return formatNumber(value);
  if (Array.isArray(value)) return formatList(value);
  return printable(typeof value === "object" ? JSON.stringify(value) : String(value));
}

/** Aligned columns under their names, with numbers to the right. */
export function formatTable(rows: readonly object[], columns: string[] = Object.keys(rows[0] ?? {})): string {
  const padded = columns.map((column) => {
    const values = rows.map((row) => (row as Record<string, unknown>)[column]);
    const cells = [column, ...values].map(formatCell);
    const width = cells.reduce((widest, cell) => Math.max(widest, cell.length), 0);
    const numeric = values.some((value) => typeof value === "number");
    return cells.map((cell) => (numeric ? cell.padStart(width) : cell.padEnd(width)));
  });
  const line = (index: number): string => padded.map((cells) => cells[index]).join("  ");
  return Array.from({ length: rows.length + 1 }, (_, index) => line(index).trimEnd()).join("\n");
}
