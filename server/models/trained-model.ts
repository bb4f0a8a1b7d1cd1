import * as tf from "@tensorflow/tfjs-core";
import type { Folder } from "../../schema/folder.ts";
import type { Dataset, Inputs, NdArray } from "../datasets/dataset.ts";
import { buildNetwork } from "./architectures/index.ts";
import { copiesOf, rowsOf } from "./arrays.ts";
import { selectBackend } from "./backends/index.ts";
import { kernels } from "./backends/kernels.ts";
import { Batcher } from "./batches.ts";
import { CheckpointCache } from "./checkpoint-cache.ts";
import { evaluateMasks } from "./masks.ts";
import type { MaskBatch, Model, Runtime } from "./model.ts";
import { type Part, type Pass, reshaped } from "./network/block.ts";
import { evaluate, presence, splitAffine, through, toTensor } from "./network/network.ts";
import { checkpointFile, type Parameters, type StoredModel, uploadCheckpoint } from "./stored.ts";
import { tokenFrequencies } from "./tokens.ts";

/** For a batch's widest feature. A processor does best within its caches, a GPU with much to do at once. */
const [CPU_BATCH_BYTES, GPU_BATCH_BYTES] = [2 ** 23, 2 ** 28];

export function trainedModel(folder: Folder, stored: StoredModel, dataset: Dataset, runtime: Runtime): Model {
  const network = buildNetwork(stored.architecture, stored.dimensions);
  const entry = network.layers[0].name;
  const batcher = new Batcher(runtime.device.startsWith("CPU") ? CPU_BATCH_BYTES : GPU_BATCH_BYTES);
  const read = (epoch: number): Promise<Parameters> => folder.read(checkpointFile(epoch));
  const cache = new CheckpointCache(async (epoch) => uploadCheckpoint(network, await read(epoch)));

  async function passAt(epoch: number): Promise<Pass> {
    // The process may have served a model on another backend since the last call.
    await selectBackend(runtime.backend, "small");
    return (await cache.get(epoch)).pass;
  }

  function inOwnUnits(outputs: Float32Array): Float32Array | Float64Array {
    const { mean, scale } = stored.target;
    return dataset.task.kind === "regression" ? new Float64Array(outputs).map((z) => mean + scale * z) : outputs;
  }

  /** Evaluates a batch of whole inputs. */
  async function overInputs(
    epoch: number,
    x: NdArray,
    compute: (x: tf.Tensor, pass: Pass, start: number, end: number) => tf.Tensor,
  ): Promise<Float32Array> {
    const pass = await passAt(epoch);
    return batcher.run(x.shape[0], 4 * network.widest(x.shape[1]), (start, end) => {
      const rows = rowsOf(x, start, end);
      return evaluate(() => compute(toTensor(rows), { ...pass, present: presence(rows) }, start, end));
    });
  }

  async function overMasks(epoch: number, batch: MaskBatch, to?: string): Promise<Float32Array> {
    const { inputs, layer, count, weights } = batch;
    const [length] = inputs.x.shape;
    const pass = { ...(await passAt(epoch)), present: presence(copiesOf(inputs, 1).x) };
    const over =
      (parts: Part[], shape: number[]) =>
      (rows: tf.Tensor): tf.Tensor =>
        through(parts, reshaped(rows, [rows.shape[0], ...shape.map((side) => (side < 0 ? length : side))]), pass);
    const [parts, shape, rowBytes] = [
      network.after(layer, to),
      network.shapeAt(layer),
      4 * network.widest(length, layer),
    ];
    const [affine, rest] = splitAffine(parts);
    const players = weights.length / count;
    // Many players for their masks would cost more to combine beyond the affine parts, where features may be wider.
    if (affine.length === 0 || players === 0 || count <= players ** 2) {
      return evaluateMasks(batch, batcher, rowBytes, over(parts, shape));
    }
    return evaluateMasks(batch, batcher, rowBytes, over(rest, affine[affine.length - 1].shape), over(affine, shape));
  }

  let frequencies: Float32Array | undefined;
  async function baseline(epoch: number, { x }: Inputs): Promise<Float32Array> {
    if (dataset.baseline) return dataset.baseline;
    const [embeddings] = (await passAt(epoch)).weights;
    frequencies ??= tokenFrequencies(dataset);
    const shares = { shape: [1, frequencies.length], values: frequencies };
    return evaluate(() => tf.tile(kernels().product(toTensor(shares), embeddings), [x.shape[0], 1]));
  }

  async function denseWeights(epoch: number): Promise<{ shape: [number, number]; values: Float32Array }[]> {
    const { weights } = await read(epoch);
    return network.weights.entries
      .filter(({ shape }) => shape.length === 2)
      .map(({ shape, start, end }) => ({ shape: [shape[0], shape[1]], values: weights.slice(start, end) }));
  }

  const fingerprints = new Map(stored.checkpoints.map(({ score, fingerprint }) => [score.epoch, fingerprint]));
  return {
    name: stored.architecture,
    runtime,
    checkpoints: stored.checkpoints.map(({ score }) => score),
    layers: network.layers,
    entry,
    fingerprint: (epoch) => fingerprints.get(epoch) as string,
    // A copy, since a backend may hand back the very array that it was given.
    feature: async (epoch, inputs, layer) =>
      (await overInputs(epoch, copiesOf(inputs, 1).x, (rows, pass) => network.infer(rows, pass, layer))).slice(),
    baseline,
    outputs: async (epoch, batch) => inOwnUnits(await overMasks(epoch, batch)),
    features: overMasks,
    predict: async (epoch, { x }) => inOwnUnits(await overInputs(epoch, x, (rows, pass) => network.infer(rows, pass))),
    ...(dataset.modality !== "text" && {
      gradients: (epoch, { x }, layer, directions) =>
        overInputs(epoch, x, (rows, pass, start, end) => {
          const { y, back } = network.differentiate(rows, pass, entry, layer);
          return back(toTensor(rowsOf({ shape: y.shape.with(0, x.shape[0]), values: directions }, start, end)))();
        }),
    }),
    ...(stored.architecture.startsWith("mlp") && { denseWeights }),
    [Symbol.dispose]: () => cache.clear(),
  };
}
