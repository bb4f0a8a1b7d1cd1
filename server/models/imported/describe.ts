import { UserError } from "../../../schema/errors.ts";
import type { OutputKind } from "../../../schema/options/imported.ts";
import type { Dataset } from "../../datasets/dataset.ts";
import { valueCount } from "../../datasets/values.ts";
import type { Checkpoint } from "./checkpoint.ts";
import { chooseOutput } from "./outputs.ts";
import type { StoredImport } from "./stored.ts";

const TRIAL_ROWS = 8;
/** A smaller checkpoint is done on the processor before a GPU has started. */
const LARGE_BYTES = 2 ** 19;

type Description = Omit<StoredImport, "format" | "name" | "vocabulary" | "checkpoints"> & { embeds: boolean };

/** Tries a checkpoint on the data, to learn how to cut it and read it. */
export async function describe(
  last: { path: string; checkpoint: Checkpoint },
  dataset: Dataset,
  outputs?: OutputKind,
): Promise<Description> {
  const { path, checkpoint } = last;
  const rows = dataset.train.subarray(0, TRIAL_ROWS);
  const { layers, entry, embeds } = await checkpoint.survey(dataset.sample(0).inputs);
  if (!embeds && valueCount(layers[0].shape) !== dataset.baseline?.length) {
    throw new UserError(
      `${path} neither embeds its input "${checkpoint.inputs[0].name}" nor takes it as real numbers, so it has no mean input; ` +
        "export the part of the model that follows its embeddings.",
    );
  }
  return {
    size: checkpoint.fileBytes > LARGE_BYTES ? "large" : "small",
    tensors: checkpoint.tensors,
    layers: embeds ? layers : layers.with(0, { ...layers[0], channels: dataset.channels }),
    entry,
    embeds,
    output: await chooseOutput(last, dataset.batch(rows), dataset.task, outputs),
  };
}
