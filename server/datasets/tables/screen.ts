import { UserError } from "../../../schema/errors.ts";
import type { Rows } from "../source.ts";
import { gather } from "../values.ts";
import { list, quote } from "../wording.ts";
import { type Column, countLevels, isMissing, type NumberColumn, type TextColumn } from "./column.ts";
import { isDate } from "./dates.ts";
import { isNumber, strayText } from "./numbers.ts";
import type { Roles } from "./roles.ts";

const ID_NAME = /^(id|idx|index|key|uuid|row(_?(id|no|num|number))?|unnamed: ?\d+)$|[\s_.-]id$/i;
/** What pandas and R call an index that has no name. */
const INDEX_NAME = /^(unnamed: ?0(\.\d+)*|__index_level_\d+__|\.\.\.1)$/i;
const CAMEL_CASE_ID = /[a-z]I[Dd]$/;
/** Below this, distinct values are no sign of anything. */
const FEW_ROWS = 10;

const REASONS = {
  empty: "with no values",
  constant: "the same in every training row",
  identifier: "as identifiers (--id keeps one for joins, --keep gives one to the model)",
  prose: "as free text (--text reads one as sentences)",
};
type Reason = keyof typeof REASONS;

function isRowNumber({ name, values }: NumberColumn, rows: Int32Array, { names }: Roles): boolean {
  if (rows.length < FEW_ROWS) return false;
  const distinct = (): number =>
    rows.every((row) => Number.isInteger(values[row])) ? new Set(gather(values, rows)).size : 0;
  // An index may be a sample of a far longer one, or start again in each of the tables that were joined.
  const blankHeading = name === "column1" && !names.includes("column2");
  if (blankHeading || INDEX_NAME.test(name)) return distinct() > 0;
  if (ID_NAME.test(name) || CAMEL_CASE_ID.test(name)) return distinct() > rows.length / 2;
  // With no header at all, only its values tell a shuffled index from a measurement.
  if (name === "column1" && rows.every((row) => values[row] >= 0 && values[row] < 5 * values.length))
    return distinct() === rows.length;
  return (values[0] === 0 || values[0] === 1) && rows.every((row) => values[row] === values[0] + row);
}

function textReason(column: TextColumn, rows: Int32Array): Reason | undefined {
  const stray = strayText(column);
  const { name, levels } = column;
  if (stray !== undefined) {
    throw new UserError(
      `Column ${quote(name)} holds numbers and also ${quote(stray)}; mend that, name it with --missing, or pass the column to --categorical or --exclude.`,
    );
  }
  const some = levels.slice(0, 1000);
  const others = some.filter((level) => !isDate(level));
  const serials = others.length < some.length && others.every(isNumber);
  if (some.length > FEW_ROWS && (others.length <= 0.1 * some.length || serials)) {
    const odd = levels.find((level) => !isDate(level));
    const cause = odd === undefined ? "dates in two orders" : `dates and also ${quote(odd)}`;
    throw new UserError(
      `Column ${quote(name)} holds ${cause}; mend that, or pass the column to --categorical or --exclude.`,
    );
  }
  const counts = countLevels(column, rows);
  const distinct = counts.filter(Boolean).length;
  const present = counts.reduce((sum, count) => sum + count, 0);
  const words = some.reduce((sum, level) => sum + level.split(" ").length, 0) / some.length;
  const unique = distinct >= FEW_ROWS && distinct > present * (distinct > 50 ? 0.5 : 0.9);
  if (unique) return words > 2 ? "prose" : "identifier";
  return words >= 4 && distinct > 1000 ? "prose" : undefined;
}

function reasonToLeave(column: Column, roles: Roles, train: Int32Array): Reason | undefined {
  const { name, kind, values } = column;
  const first = train.find((row) => !isMissing(column, row));
  if (first === undefined) return "empty";
  if (train.every((row) => values[row] === values[first] || (kind !== "text" && isMissing(column, row))))
    return "constant";
  if (roles.kept.has(name) || roles.categorical.has(name)) return undefined;
  if (column.kind === "text") return textReason(column, train);
  return kind === "number" && isRowNumber(column, train, roles) ? "identifier" : undefined;
}

/** Sets aside the columns that a model cannot learn from, with a line for each reason. */
export function screenColumns(
  columns: Column[],
  roles: Roles,
  rows: Rows,
): { features: Column[]; prose: Column[]; notes: string[] } {
  const train = gather(rows.ids, rows.train);
  const reasons = columns.map((column) => reasonToLeave(column, roles, train));
  const having = (reason?: string): Column[] => columns.filter((_, index) => reasons[index] === reason);
  const notes = Object.entries(REASONS)
    .filter(([reason]) => having(reason).length > 0)
    .map(([reason, why]) => `Left out ${list(having(reason).map(({ name }) => name))}, ${why}.`);
  return { features: having(undefined), prose: having("prose"), notes };
}
