import { UserError } from "../../../schema/errors.ts";
import type { DataOptions } from "../../../schema/options/data.ts";
import { quote } from "../wording.ts";
import { type Column, type NumberColumn, numbersOf, type TextColumn } from "./column.ts";
import { type DateOrder, parseDate } from "./dates.ts";
import { type DecimalMark, MISSING_NUMBER, parseNumber } from "./numbers.ts";
import { cleanLevels } from "./spellings.ts";

/** The value of each level under each convention that can read them all. */
function readings<Convention>(
  levels: string[],
  conventions: Convention[],
  parse: (text: string, convention: Convention) => number,
): { convention: Convention; values: number[] }[] {
  return conventions.flatMap((convention) => {
    const values: number[] = [];
    for (const level of levels) {
      const value = parse(level, convention);
      if (Number.isNaN(value) && !MISSING_NUMBER.test(level)) return [];
      values.push(value);
    }
    return [{ convention, values }];
  });
}

/** Refuses to choose between two readings that disagree. */
function settle(
  column: TextColumn,
  kind: NumberColumn["kind"],
  found: { values: number[] }[],
  cure: string,
): NumberColumn {
  const [{ values }, other] = found;
  const open = other ? values.findIndex((value, index) => !Object.is(value, other.values[index])) : -1;
  if (open >= 0) {
    const value = quote(column.levels[open]);
    throw new UserError(`The ${kind} ${value} in column ${quote(column.name)} can be read in two ways; pass ${cure}.`);
  }
  return { kind, name: column.name, values: numbersOf(column, values) };
}

function parseColumn(raw: TextColumn, options: DataOptions, mark?: DecimalMark): Column {
  const column = cleanLevels(raw, options.missing);
  const numbers = readings<DecimalMark>(
    column.levels,
    options.decimal ? [options.decimal] : ["point", "comma"],
    parseNumber,
  );
  if (numbers.length > 0) {
    const likely = mark ?? (column.levels.some((level) => level.includes(",")) ? undefined : "point");
    const preferred = numbers.filter(({ convention }) => convention === likely);
    return settle(column, "number", preferred.length ? preferred : numbers, "--decimal point or --decimal comma");
  }
  const dates = readings<DateOrder>(
    column.levels,
    options.dates ? [options.dates] : ["day-first", "month-first"],
    parseDate,
  );
  return dates.length > 0 ? settle(column, "date", dates, "--dates day-first or --dates month-first") : column;
}

/** Finds the numbers or dates in a column of text. `mark` is the decimal mark that the rest of its table shows. */
export function interpret(raw: Column, options: DataOptions, mark?: DecimalMark): Column {
  const column = raw.kind === "text" ? parseColumn(raw, options, mark) : raw;
  if (column.kind !== "number" || options.missing.length === 0) return column;
  const codes = options.missing.map((text) => parseNumber(text, mark ?? "point"));
  return { ...column, values: column.values.map((value) => (codes.includes(value) ? Number.NaN : value)) };
}
