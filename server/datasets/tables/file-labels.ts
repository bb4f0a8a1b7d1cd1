import { UserError } from "../../../schema/errors.ts";
import { fileName } from "../files/bytes.ts";
import { type DataFile, listFiles } from "../files/list.ts";
import type { Reading } from "../source.ts";
import { quote } from "../wording.ts";
import { asText, type Column, isEmpty } from "./column.ts";
import { interpret } from "./interpret.ts";
import { requireName } from "./names.ts";
import { openSheet } from "./open.ts";

/** Every ending of a file's path, longest first, with its extension and without. */
function spellings({ trail }: DataFile): string[] {
  return trail.map((_, start) => trail.slice(start).join("/")).flatMap((path) => [path, path.replace(/\.\w+$/, "")]);
}

/** Targets from a table that names a file in its first column (or `--id`) and its target in the last (or `--target`). */
export async function readFileLabels(given: string, files: DataFile[], reading: Reading): Promise<Column> {
  const { options, cache } = reading;
  const [{ path } = { path: given }] = await listFiles(given, cache);
  const { names, read, mark } = await openSheet(path, options.target ? [options.target] : [], reading);
  const key = options.id ? requireName(options.id, names) : 0;
  const others = [...names.keys()].filter((index) => index !== key);
  const candidates = options.target ? [requireName(options.target, names)] : others;
  const [keys, ...raw] = await read([
    { index: key, verbatim: true },
    ...candidates.map((index) => ({ index, verbatim: false })),
  ]);
  const last = raw.findLast((column) => !isEmpty(column));
  if (!last) throw new UserError(`${fileName(path)} has no targets; write each beside its file's name.`);
  reading.reporter.note(`The targets are column ${quote(last.name)} of ${fileName(path)}.`);
  const targets = interpret(last, options, mark);
  const { levels, values } = asText(keys);
  const rowOf = new Map<string, number>();
  for (const [row, code] of values.entries()) {
    const name = levels[code]?.trim().replaceAll("\\", "/").replace(/^\.\//, "");
    if (rowOf.has(name)) throw new UserError(`${fileName(path)} names ${quote(name)} twice; give each file one row.`);
    if (name) rowOf.set(name, row);
  }
  const rows = files.map((file) => rowOf.get(spellings(file).find((name) => rowOf.has(name)) ?? "") ?? -1);
  const used = rows.filter((row) => row >= 0);
  if (used.length === 0)
    throw new UserError(
      `Column ${quote(keys.name)} of ${fileName(path)} names none of the files; choose the one that does with --id.`,
    );
  if (new Set(used).size < used.length)
    throw new UserError(`A row of ${fileName(path)} fits several files; write each file's folder too.`);
  return targets.kind === "text"
    ? { ...targets, values: Int32Array.from(rows, (row) => targets.values[row] ?? -1) }
    : { ...targets, values: Float64Array.from(rows, (row) => targets.values[row] ?? Number.NaN) };
}
