import { UserError } from "../../../schema/errors.ts";
import { fileName } from "../files/bytes.ts";
import type { SplitFiles } from "../files/split.ts";
import type { Recipe } from "../named.ts";
import type { Reading, Source } from "../source.ts";
import { quote } from "../wording.ts";
import { type Column, isEmpty, stack } from "./column.ts";
import { checkCells } from "./limits.ts";
import { openSheet } from "./open.ts";
import { readColumns } from "./read-columns.ts";
import { rolesOf } from "./roles.ts";
import type { Sheet } from "./sheet.ts";
import { tableSource } from "./source.ts";
import { sparseNames } from "./sparse.ts";
import { mergeFlags } from "./spellings.ts";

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
  if (first.sparse) names = sparseNames(sheets);
  else if (!first.named && recipe.columns?.length === names.length) names = recipe.columns;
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
