import type { Folder } from "../../../schema/folder.ts";
import type { BackendChoice } from "../../../schema/options/model.ts";
import type { Dataset, Inputs, ModelInput } from "../../datasets/dataset.ts";
import { valueCount } from "../../datasets/values.ts";
import type { Layer, Model } from "../model.ts";
import { type Checkpoint, inspect } from "./checkpoint.ts";
import { findCheckpoints } from "./find.ts";
import { importedModel } from "./model.ts";
import { IMPORTED_FILE, type StoredImport } from "./stored.ts";

export { planImport } from "./plan.ts";

/** Free axes are tried at two lengths, long enough for a network that halves an image five times. */
const [SHORT, LONG] = [32, 64];

async function inspectLast<Result>(path: string, look: (checkpoint: Checkpoint) => Result): Promise<Awaited<Result>> {
  const { checkpoints } = await findCheckpoints(path);
  return await inspect(checkpoints[checkpoints.length - 1].path, look);
}

function onesFor(inputs: ModelInput[], freeLength: number): Inputs {
  const arrays = inputs.map(({ name, shape: declared }) => {
    const shape = declared.map((length) => (length < 0 ? freeLength : length));
    return [name, { shape, values: new Float32Array(valueCount(shape)).fill(1) }];
  });
  return Object.fromEntries(arrays);
}

/** What a checkpoint, or the last in a folder, takes. */
export function checkpointInputs(path: string): Promise<ModelInput[]> {
  return inspectLast(path, ({ inputs }) => inputs);
}

/** Where a checkpoint, or the last in a folder, can be cut. */
export function checkpointLayers(path: string): Promise<Layer[]> {
  return inspectLast(path, async (checkpoint) => {
    const short = await checkpoint.survey(onesFor(checkpoint.inputs, SHORT));
    const long = await checkpoint.survey(onesFor(checkpoint.inputs, LONG));
    return short.layers.map((layer, index) => {
      const shape = layer.shape.map((length, axis) => (length === long.layers[index].shape[axis] ? length : -1));
      return { ...layer, shape };
    });
  });
}

export async function openImported(folder: Folder, dataset: Dataset, backend: BackendChoice): Promise<Model> {
  return importedModel(folder.path, await folder.read<StoredImport>(IMPORTED_FILE), dataset, backend);
}
