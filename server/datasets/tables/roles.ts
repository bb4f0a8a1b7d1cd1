import { UserError } from "../../../schema/errors.ts";
import type { DataOptions } from "../../../schema/options/data.ts";
import type { Recipe } from "../named.ts";
import { list, quote } from "../wording.ts";
import { requireName } from "./names.ts";

/** What the options say of each column, under the table's own spelling of its name. */
export interface Roles {
  names: string[];
  target: string;
  id?: string;
  text?: string;
  excluded: Set<string>;
  categorical: Set<string>;
  kept: Set<string>;
  /** Read as they are written, even where they look like numbers. */
  verbatim: Set<string>;
}

export function rolesOf(names: string[], options: DataOptions, recipe: Recipe): Roles {
  const find = (name: string): string => names[requireName(name, names)];
  const wanted = options.target ?? recipe.target;
  if (wanted === undefined)
    throw new UserError(`Name the column to predict with --target; the table has ${list(names)}.`);
  const target = find(wanted);
  const [id, text] = [options.id, options.text].map((name) => (name === undefined ? undefined : find(name)));
  const categorical = new Set(options.categorical.map(find));
  const kept = new Set(options.keep.map(find));
  const omitted = (recipe.omit ?? []).filter((name) => name !== target && !kept.has(name));
  const excluded = new Set([...options.exclude.map(find), ...omitted]);
  if (excluded.has(target) || target === id || target === text) {
    throw new UserError(`${quote(target)} is the target, so it cannot also be given to --exclude, --id or --text.`);
  }
  if (text !== undefined) for (const name of names) if (name !== target) excluded.add(name);
  const verbatim = new Set(categorical);
  for (const name of [id, text]) {
    if (name === undefined) continue;
    verbatim.add(name);
    excluded.delete(name);
  }
  return { names, target, id, text, excluded, categorical, kept, verbatim };
}
