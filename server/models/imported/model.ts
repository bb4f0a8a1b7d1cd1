import { join } from "node:path";
import type { BackendChoice } from "../../../schema/options/model.ts";
import type { Dataset, Inputs } from "../../datasets/dataset.ts";
import { CheckpointCache } from "../checkpoint-cache.ts";
import type { MaskBatch, Model } from "../model.ts";
import { type Checkpoint, formatOf } from "./checkpoint.ts";
import { toLogits } from "./outputs.ts";
import type { StoredImport } from "./stored.ts";
import { withMeanWords } from "./tokens.ts";

/** The checkpoints that were copied into a folder. */
export async function importedModel(
  folder: string,
  stored: StoredImport,
  dataset: Dataset,
  backend: BackendChoice,
): Promise<Model> {
  const { entry, output, vocabulary } = stored;
  const format = await formatOf(stored.checkpoints[0].file);
  const runtime = await format.selectRuntime(backend, stored.size);
  const read = format.reader(runtime);
  const byEpoch = new Map(stored.checkpoints.map((checkpoint) => [checkpoint.score.epoch, checkpoint]));
  const storedAt = (epoch: number): StoredImport["checkpoints"][number] => byEpoch.get(epoch) as never;
  const cache = new CheckpointCache((epoch) => read(join(folder, storedAt(epoch).file)));
  const meanEmbeddings = new Map<number, Float32Array>();

  const named = ({ tensors }: Checkpoint, tensor: string): string => tensors[stored.tensors.indexOf(tensor)];
  const feedOf = (checkpoint: Checkpoint, inputs: Inputs): Inputs =>
    Object.fromEntries(Object.entries(inputs).map(([name, array]) => [named(checkpoint, name), array]));

  async function feature(epoch: number, inputs: Inputs, layer: string): Promise<Float32Array> {
    const checkpoint = await cache.get(epoch);
    return checkpoint.feature(feedOf(checkpoint, inputs), named(checkpoint, layer));
  }

  async function features(epoch: number, batch: MaskBatch, layer: string): Promise<Float32Array> {
    const checkpoint = await cache.get(epoch);
    const own = { ...batch, inputs: feedOf(checkpoint, batch.inputs), layer: named(checkpoint, batch.layer) };
    return checkpoint.masked(own, named(checkpoint, layer));
  }

  async function baseline(epoch: number, inputs: Inputs): Promise<Float32Array> {
    if (!vocabulary) return dataset.baseline as Float32Array;
    const checkpoint = await cache.get(epoch);
    const { tokens, shares } = vocabulary;
    const mean =
      meanEmbeddings.get(epoch) ?? (await checkpoint.meanEmbedding(named(checkpoint, entry), tokens, shares));
    meanEmbeddings.set(epoch, mean);
    return withMeanWords(await feature(epoch, inputs, entry), inputs, mean);
  }

  return {
    name: stored.name,
    runtime,
    checkpoints: stored.checkpoints.map(({ score }) => score),
    layers: stored.layers,
    entry,
    fingerprint: (epoch) => storedAt(epoch).fingerprint,
    feature,
    baseline,
    features,
    outputs: async (epoch, batch) => toLogits(await features(epoch, batch, output.tensor), output),
    async predict(epoch, inputs): Promise<Float32Array | Float64Array> {
      const checkpoint = await cache.get(epoch);
      return toLogits(await checkpoint.predict(feedOf(checkpoint, inputs), named(checkpoint, output.tensor)), output);
    },
    [Symbol.dispose]: () => cache.clear(),
  };
}
