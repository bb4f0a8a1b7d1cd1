import type { Utilities } from "../../server/math/interactions.ts";
import type { Key } from "../selection.ts";
import type { Numbers } from "../tables/columns.ts";
import { type Context, runOf } from "./context.ts";
import { load } from "./load.ts";

export type ListName = "outputs" | "and_utilities" | "or_utilities";

/** Some of a game's lists by mask, from one statement. They are paid for first, as each can hold a million numbers. */
export async function loadLists(context: Context, key: Required<Key>, names: ListName[]): Promise<Float64Array[]> {
  context.budget.reserve(key, names.join(), names.length * 2 ** (runOf(context, key.run_id).player_count ?? 0));
  const [row] = await load(context, "games", key, { columns: names });
  return names.map((name) => {
    if (!(row[name] instanceof Float64Array)) row[name] = new Float64Array(row[name]);
    return row[name] as Float64Array;
  });
}

/** Fields that ask for a list alone share its reading. */
export async function loadList(context: Context, key: Required<Key>, name: ListName): Promise<Float64Array> {
  return (await loadLists(context, key, [name]))[0];
}

export async function loadUtilities(context: Context, key: Required<Key>): Promise<Utilities> {
  const [and, or] = await Promise.all([
    loadList(context, key, "and_utilities"),
    loadList(context, key, "or_utilities"),
  ]);
  return { and, or };
}

/** A quarter of the size of the same numbers in JSON, and much quicker to write and read. */
export function pack(numbers: Numbers): string {
  return Buffer.from(new Float32Array(numbers).buffer).toString("base64");
}

/** GraphQL takes any iterable for a list; Pothos's types want an array. */
export function asList(numbers: Numbers): number[] {
  return numbers as number[];
}
