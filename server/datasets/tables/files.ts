import { UserError } from "../../../schema/errors.ts";
import { fileName } from "../files/bytes.ts";
import type { SplitFiles } from "../files/split.ts";
import type { Recipe } from "../named.ts";
import type { Reading, Source } from "../source.ts";
import { quote } from "../wording.ts";
import { type Column, inRows, isEmpty, mapLevels, stack } from "./column.ts";
import { dataRows } from "./data-rows.ts";
import { interpret } from "./interpret.ts";
import { checkCells } from "./limits.ts";
import { matchName } from "./names.ts";
import { openSheet } from "./open.ts";
import { type Roles, rolesOf } from "./roles.ts";
import type { Sheet } from "./sheet.ts";
import { tableSource } from "./source.ts";
import { areDigitCodes, cleanLevels, mergeFlags } from "./spellings.ts";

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
async function readColumns(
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

/** A spreadsheet that lost a column's format saves its dates as days since 1900. */
function checkDates(parts: Column[], paths: string[]): void {
  if (!parts.some(({ kind }) => kind === "date")) return;
  const odd = parts.findIndex((part) => part.kind === "number" && !isEmpty(part));
  if (odd < 0) return;
  throw new UserError(
    `Column ${quote(parts[odd].name)} holds numbers in ${fileName(paths[odd])} but dates in another file; format it as dates, or pass it to --exclude.`,
  );
}

export async function readTableFiles({ train, test }: SplitFiles, reading: Reading, recipe: Recipe): Promise<Source> {
  const paths = [...train, ...test].map(({ path }) => path);
  const target = reading.options.target ?? recipe.target;
  const sheets: Sheet[] = [];
  for (const path of paths) sheets.push(await openSheet(path, target ? [target] : [], reading));
  const [first] = sheets;
  let { names } = first;
  if (first.sparse) {
    names = [...new Set(sheets.flatMap((sheet) => sheet.names))].sort(
      (a, b) => Number(a.slice(7)) - Number(b.slice(7)),
    );
  } else if (!first.named && recipe.columns?.length === names.length) names = recipe.columns;
  checkCells(0, names.length);
  const known = first.sparse ? { target: "label", ...recipe } : recipe;
  const roles = rolesOf(names, reading.options, known);

  const parts: Column[][] = [];
  let rows = 0;
  let testFrom: number | undefined;
  for (const [index, path] of paths.entries()) {
    if (index === train.length) testFrom = rows;
    parts.push(await readColumns(path, sheets[index], first, roles, reading));
    rows += parts[index][0].values.length;
    checkCells(rows, names.length);
  }
  // A file that happens to hold only the codes "01" and "02" of a column must not make them 1 and 2.
  const textual = new Set(parts.flat().flatMap(({ kind, name }) => (kind === "text" ? [name] : [])));
  const quietly = { ...reading, reporter: { ...reading.reporter, note(): void {} } };
  for (const [index, path] of paths.entries()) {
    if (parts[index].some(({ kind, name }) => kind !== "text" && textual.has(name)))
      parts[index] = await readColumns(path, sheets[index], first, roles, quietly, textual);
  }
  const columns = [...parts[0].keys()].map(() => {
    const pieces = parts.map((part) => part.shift() as Column);
    checkDates(pieces, paths);
    return roles.verbatim.has(pieces[0].name) ? stack(pieces) : mergeFlags(stack(pieces));
  });
  return tableSource({ columns, testFrom, roles }, reading, known);
}
