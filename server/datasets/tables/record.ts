import { UserError } from "../../../schema/errors.ts";
import type { Cell } from "../../../schema/inputs.ts";
import { unknownName } from "../../../schema/suggest.ts";
import { quote } from "../wording.ts";
import { parseDate } from "./dates.ts";
import type { Feature } from "./encoder.ts";
import { matchName } from "./names.ts";
import { MISSING_NUMBER, parseNumber } from "./numbers.ts";
import { cleanText } from "./spellings.ts";

/** The cells of a row given to `explain`, in the model's order. Others, such as the target, may stand beside them. */
export function cellsOf(record: Record<string, Cell>, names: string[]): Cell[] {
  const [keys, cells] = [Object.keys(record), Object.values(record)];
  return names.map((name) => {
    const index = matchName(name, keys);
    if (index < 0)
      throw new UserError(`The input has no column ${quote(name)}; give it a value, or null for a missing one.`);
    return cells[index];
  });
}

/** A cell as its column would hold it. A rare category that the data lacks gets the index after the last level. */
export function parseCell(feature: Feature, cell: Cell, missing: string[]): number {
  if (cell === "NA" && feature.kind === "category" && feature.levels.includes(cell))
    return feature.levels.indexOf(cell);
  const text = cleanText(String(cell ?? ""), missing);
  if (feature.kind === "category") {
    if (text === null) return -1;
    const code = feature.levels.indexOf(text);
    if (code < 0 && feature.rareSlot < 0) throw unknownName(`${quote(feature.name)} called`, text, feature.levels);
    return code < 0 ? feature.levels.length : code;
  }
  if (text === null || MISSING_NUMBER.test(text)) return Number.NaN;
  if (feature.kind === "date") {
    const days = [parseDate(text, "day-first"), parseDate(text, "month-first")].filter((day) => !Number.isNaN(day));
    if (new Set(days).size === 1) return days[0];
  } else if (!text.includes(",")) {
    const value = parseNumber(text, "point");
    if (!Number.isNaN(value)) return missing.some((code) => parseNumber(code, "point") === value) ? Number.NaN : value;
  }
  const example = feature.kind === "date" ? "a date such as 2024-12-31" : "a number such as 1234.5";
  throw new UserError(`Column ${quote(feature.name)} takes ${example}, not ${quote(text)}.`);
}
