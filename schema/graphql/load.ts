import DataLoader from "dataloader";
import { UserError } from "../errors.ts";
import type { Aggregation, Group, Key, Query, Selection } from "../selection.ts";
import type { RelationName, Row, TableName } from "../tables/index.ts";
import type { ExplainRequest } from "../tasks.ts";
import { COSTS } from "./budget.ts";
import type { Context } from "./context.ts";

const loaders = new WeakMap<Context, Map<string, DataLoader<Key, object[], string>>>();

function idOf(names: string[], row: object): string {
  return names.map((name) => (row as Record<string, unknown>)[name]).join();
}

/** One statement, paid for from the request's budget. */
export async function select<Name extends RelationName>(
  context: Context,
  query: Omit<Query, "most"> & { from: Name },
): Promise<Row<Name>[]> {
  const rows = await context.store.select({ ...query, most: context.budget.tooManyRows }, context.signal);
  context.budget.spend(rows.length * COSTS.row);
  return rows;
}

/** The groups of one statement, paid for in the same way. */
export async function aggregate(context: Context, aggregation: Omit<Aggregation, "most">): Promise<Group[]> {
  const groups = await context.store.aggregate({ ...aggregation, most: context.budget.tooManyRows }, context.signal);
  context.budget.spend(groups.length * COSTS.row);
  if (!groups.some(({ mixed }) => mixed)) return groups;
  throw new UserError(
    "Those samples have different players, which cannot be counted as the same; group by BASIS_ID too.",
  );
}

async function fromStore(context: Context, from: RelationName, keys: Key[], selection: Selection): Promise<object[][]> {
  const names = Object.keys(keys[0]);
  const groups = new Map<string, object[]>(keys.map((key) => [idOf(names, key), []]));
  const runs = [...new Set(keys.map(({ run_id }) => run_id))];
  for (const row of await select(context, { from, runs, keys, ...selection })) groups.get(idOf(names, row))?.push(row);
  return [...groups.values()];
}

async function fromWorker(
  context: Context,
  request: ExplainRequest,
  table: TableName,
  keys: Key[],
  selection: Selection,
): Promise<object[][]> {
  const epochs = "epoch" in keys[0] ? keys.map(({ epoch }) => epoch as number) : undefined;
  const compute = await context.compute("start");
  const groups = await compute.explain("selectExplanation", { request, table, epochs, selection }, context.signal);
  return groups.map((rows, index) => rows.map((row) => ({ ...row, ...keys[index] })));
}

/**
 * The selected rows of one run, sample or game. The same selection for all of a list's parents is one SQL statement,
 * or one message to the worker that holds an explanation.
 */
export function load<Name extends RelationName>(
  context: Context,
  from: Name,
  key: Key,
  selection: Selection = {},
): Promise<Row<Name>[]> {
  const request = context.runs.get(key.run_id)?.request;
  const names = Object.keys(key);
  const batch = JSON.stringify([from, names, selection, request && key.run_id]);
  const own = loaders.getOrInsertComputed(context, () => new Map());
  const loader = own.getOrInsertComputed(
    batch,
    () =>
      new DataLoader<Key, object[], string>(
        (keys) =>
          request
            ? fromWorker(context, request, from as TableName, [...keys], selection)
            : fromStore(context, from, [...keys], selection),
        { cacheKeyFn: (each) => idOf(names, each) },
      ),
  );
  return loader.load(key) as Promise<Row<Name>[]>;
}

export type SampleKey = Required<Omit<Key, "epoch">>;

export function sampleKey({ run_id, sample_id }: SampleKey): SampleKey {
  return { run_id, sample_id };
}

export function gameKey({ run_id, sample_id }: SampleKey, epoch: number): Required<Key> {
  return { run_id, sample_id, epoch };
}
