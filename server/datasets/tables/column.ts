import { concatenate, gather } from "../values.ts";

/** NaN is a missing value. A date is in days since 1970. */
export interface NumberColumn {
  kind: "number" | "date";
  name: string;
  values: Float64Array;
}

/** Each value is an index into `levels`, or −1 where it is missing. */
export interface TextColumn {
  kind: "text";
  name: string;
  levels: string[];
  values: Int32Array;
}

export type Column = NumberColumn | TextColumn;

export const DAY = 86_400_000;

export function isMissing({ kind, values }: Column, row: number): boolean {
  return kind === "text" ? values[row] < 0 : Number.isNaN(values[row]);
}

export function isBlank(column: Column, row: number): boolean {
  return isMissing(column, row) || (column.kind === "text" && column.levels[column.values[row]].trim() === "");
}

export const isEmpty = (column: Column): boolean => column.values.every((_, row) => isBlank(column, row));

export function dateText(days: number): string {
  return new Date(Math.round(days * DAY)).toISOString().replace(/(T00:00:00)?\.000Z$/, "");
}

/** Numbers texts in the order in which they first occur. */
export class Levels {
  readonly texts: string[] = [];
  readonly #codes = new Map<string, number>();

  codeOf(text: string | null): number {
    if (text === null) return -1;
    let code = this.#codes.get(text);
    if (code === undefined) {
      code = this.texts.push(text) - 1;
      this.#codes.set(text, code);
    }
    return code;
  }
}

export function textColumn(name: string, texts: (string | null)[]): TextColumn {
  const levels = new Levels();
  return {
    kind: "text",
    name,
    levels: levels.texts,
    values: new Int32Array(texts.length).map((_, row) => levels.codeOf(texts[row])),
  };
}

/** Rewrites each level. Levels that become equal are merged, and null makes one missing. */
export function mapLevels(
  column: TextColumn,
  rewrite: (level: string, code: number) => string | null,
  levels = new Levels(),
): TextColumn {
  const codes = column.levels.map((level, code) => levels.codeOf(rewrite(level, code)));
  const unchanged = codes.every((code, index) => code === index);
  const values = unchanged ? column.values : column.values.map((code) => (code < 0 ? -1 : codes[code]));
  return { ...column, levels: levels.texts, values };
}

/** Each row's number by its level, or NaN where it has none. */
export function numbersOf({ values }: TextColumn, byLevel: number[]): Float64Array {
  const numbers = new Float64Array(values.length);
  for (let row = 0; row < values.length; row++) numbers[row] = values[row] < 0 ? Number.NaN : byLevel[values[row]];
  return numbers;
}

export function asText(column: Column): TextColumn {
  if (column.kind === "text") return column;
  const codes = new Map<number, number>();
  const values = new Int32Array(column.values.length).fill(-1);
  for (let row = 0; row < values.length; row++) {
    const value = column.values[row];
    if (Number.isNaN(value)) continue;
    values[row] = codes.getOrInsert(value, codes.size);
  }
  const levels = [...codes.keys()].map((value) => (column.kind === "date" ? dateText(value) : String(value)));
  return { kind: "text", name: column.name, levels, values };
}

export function countLevels({ levels, values }: TextColumn, rows?: Int32Array): Int32Array {
  const counts = new Int32Array(levels.length);
  const { length } = rows ?? values;
  for (let index = 0; index < length; index++) {
    const code = values[rows ? rows[index] : index];
    if (code >= 0) counts[code]++;
  }
  return counts;
}

/** The column in some of its rows, which ascend, with only the levels that occur there. */
export function inRows(column: Column, rows: Int32Array): Column {
  if (rows.length === column.values.length) return column;
  if (column.kind !== "text") return { ...column, values: gather(column.values, rows) };
  const counts = countLevels(column, rows);
  return mapLevels({ ...column, values: gather(column.values, rows) }, (level, code) =>
    counts[code] > 0 ? level : null,
  );
}

/** The same column of several files, one below the other. */
export function stack(parts: Column[]): Column {
  if (parts.length === 1) return parts[0];
  const { name } = parts[0];
  if (parts.every((part) => part.kind !== "text")) {
    const kind = parts.some((part) => part.kind === "date") ? "date" : "number";
    return { kind, name, values: concatenate(parts.map((part) => part.values)) };
  }
  const levels = new Levels();
  const values = concatenate(parts.map((part) => mapLevels(asText(part), (level) => level, levels).values));
  return { kind: "text", name, levels: levels.texts, values };
}
