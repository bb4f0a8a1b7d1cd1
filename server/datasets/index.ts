import { basename, resolve } from "node:path";
import { UserError } from "../../schema/errors.ts";
import { hashOf } from "../../schema/hash.ts";
import type { DataOptions } from "../../schema/options/data.ts";
import type { Dataset } from "./dataset.ts";
import { NAMED_DATASETS } from "./named.ts";
import { datasetOf } from "./prepared.ts";
import { readNamed } from "./read-named.ts";
import { readPaths } from "./read-paths.ts";
import { selectRows } from "./rows.ts";
import type { LoadContext } from "./source.ts";
import { counted, list } from "./wording.ts";

export { openDataset } from "./prepared.ts";

/** Reads a file, a folder or a named set, splits it, and fits its preprocessing on the training rows. */
export async function loadDataset(options: DataOptions, context: LoadContext): Promise<Dataset> {
  const named = NAMED_DATASETS[options.data];
  if (options.copy && !named)
    throw new UserError("--copy goes with the name of a known data set; give a path as --data.");
  const reading = {
    ...context,
    options: { ...options, task: options.task ?? (options.target ? undefined : named?.task) },
  };
  const source = await (named ? readNamed(named, reading) : readPaths([options.data], reading));
  const rows = selectRows(source, reading);
  const content = await source.prepare(rows);
  const { task, ids, targets, train, test } = rows;
  const keys = source.keys && Array.from(ids, (id) => source.keys?.[id] ?? "");

  const goal =
    task.kind === "regression"
      ? "a number"
      : `one of ${counted(task.classes.length, "class", "classes")} (${list(task.classes)})`;
  context.reporter.note(
    `Read ${counted(train.length, "training row")} and ${counted(test.length, "test row")}; the target is ${goal}.`,
  );

  const { arrays, ...preprocessing } = content;
  const hash = hashOf(task, ids, targets, train, keys, preprocessing, ...arrays);
  const name = basename(resolve(options.data)).replace(/(?<=.)(\.[a-z]\w*)?(\.gz)?$/i, "");
  return datasetOf({ ...rows, name, hash, keys, content });
}
