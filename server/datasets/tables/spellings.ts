import { type Column, mapLevels, type TextColumn } from "./column.ts";
import { MISSING } from "./numbers.ts";

const FLAGS = { true: /^(true|yes|1(\.0+)?)$/i, false: /^(false|no|0(\.0+)?)$/i };

/** One spelling for each value, whichever program wrote it. Null for a missing one. */
export function cleanText(text: string, missing: string[] = []): string | null {
  const clean = text
    .trim()
    .replace(/[^\S ]\s*| \s+/g, " ")
    .normalize();
  if (clean.length > 5) return missing.includes(clean) ? null : clean;
  if (MISSING.includes(clean.toLowerCase()) || missing.includes(clean)) return null;
  return /^(true|false)$/i.test(clean) ? clean.toLowerCase() : clean;
}

/** Codes of two capitals, among which NA is Namibia or North America. */
export function areLetterCodes(texts: string[]): boolean {
  const isCode = (text: string): boolean => /^[A-Z]{2}$/.test(cleanText(text) ?? "");
  return texts.every((text) => isCode(text) || cleanText(text) === null) && texts.some(isCode);
}

/** A postcode or a serial number. Shorter runs of digits are padded as months, days and times of day too. */
export const isPadded = (text: string): boolean => /^\s*0\d{4,}\s*$/.test(text);

export function areDigitCodes(texts: string[]): boolean {
  return texts.every((text) => /^\d*$/.test(cleanText(text) ?? "")) && texts.some(isPadded);
}

export function cleanLevels(column: TextColumn, missing: string[]): TextColumn {
  const keepsNA = !missing.includes("NA") && areLetterCodes(column.levels);
  return mapLevels(column, (level) => (keepsNA && level.trim() === "NA" ? "NA" : cleanText(level, missing)));
}

/** One program writes True and False where another writes 1 and 0. */
export function mergeFlags(column: Column): Column {
  if (column.kind !== "text") return column;
  const { levels } = column;
  const flags = levels.every((level) => FLAGS.true.test(level) || FLAGS.false.test(level));
  if (!flags || new Set(levels.map((level) => level.toLowerCase())).size <= 2) return column;
  return mapLevels(column, (level) => String(FLAGS.true.test(level)));
}
