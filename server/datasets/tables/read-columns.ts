import { UserError } from "../../../schema/errors.ts";
import { fileName } from "../files/bytes.ts";
import type { Reading } from "../source.ts";
import { quote } from "../wording.ts";
import { type Column, inRows, mapLevels } from "./column.ts";
import { dataRows } from "./data-rows.ts";
import { interpret } from "./interpret.ts";
import { matchName } from "./names.ts";
import type { Roles } from "./roles.ts";
import type { Sheet } from "./sheet.ts";
import { areDigitCodes, cleanLevels } from "./spellings.ts";

/** Finds the numbers and dates among text, but not in a key, in categories or in codes. */
function asMeant(
  column: Column,
  verbatim: boolean,
  { mark }: Sheet,
  roles: Roles,
  { options, inputs }: Reading,
): Column {
  const { name } = column;
  if (column.kind !== "text") return interpret(column, options, mark);
  if (name === roles.id) return mapLevels(column, (level) => level.trim());
  const withoutFraction = (level: string): string => level.replace(/^(\s*-?\d+)\.0+$/, "$1");
  if (roles.verbatim.has(name)) return cleanLevels(mapLevels(column, withoutFraction), options.missing);
  const amounts = inputs || roles.kept.has(name) || (name === roles.target && options.task === "regression");
  const codes = verbatim || (!amounts && areDigitCodes(column.levels));
  return codes ? cleanLevels(column, options.missing) : interpret(column, options, mark);
}

/**
 * One file's columns under the names of the first file, matched by name or, with no header, by position.
 * Those in `textual` stay text, whatever they look like in this file.
 */
export async function readColumns(
  path: string,
  sheet: Sheet,
  first: Sheet,
  roles: Roles,
  reading: Reading,
  textual = new Set<string>(),
): Promise<Column[]> {
  const { names, verbatim } = roles;
  const byPosition = !sheet.named || !first.named;
  if (byPosition && sheet.names.length !== first.names.length) {
    throw new UserError(
      `${fileName(path)} has ${sheet.names.length} columns, but the first table has ${first.names.length}.`,
    );
  }
  const positions = new Map((byPosition ? names : sheet.names).map((name, index) => [name, index]));
  const wanted = names
    .filter((name) => !roles.excluded.has(name))
    .map((name) => ({
      name,
      index: positions.get(name) ?? (sheet.sparse ? -1 : matchName(name, sheet.names)),
      verbatim: verbatim.has(name) || textual.has(name),
    }));
  const absent = wanted.find(({ index }) => index < 0);
  if (absent && !sheet.sparse) {
    const cure =
      absent.name === roles.target ? "give only files that have the target" : "add it, or pass it to --exclude";
    throw new UserError(`${fileName(path)} has no column ${quote(absent.name)}; ${cure}.`);
  }

  const read = await sheet.read(wanted.filter(({ index }) => index >= 0));
  const used = new Set(wanted.map(({ index }) => index));
  const others = [...sheet.names.keys()]
    .filter((index) => !used.has(index))
    .map((index) => ({ index, verbatim: true }));
  const rows = await dataRows(path, read, async () => (others.length > 0 ? sheet.read(others) : []), reading);
  if (rows.length === 0) throw new UserError(`${fileName(path)} has no rows of data.`);
  return wanted.map(({ name, index, verbatim }): Column => {
    if (index < 0) return { kind: "number", name, values: new Float64Array(rows.length) };
    const column = { ...inRows(read.shift() as Column, rows), name };
    return asMeant(column, verbatim, sheet, roles, reading);
  });
}
