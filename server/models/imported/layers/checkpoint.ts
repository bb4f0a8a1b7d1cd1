import * as tf from "@tensorflow/tfjs-core";
import type { Inputs } from "../../../datasets/dataset.ts";
import { valueCount } from "../../../datasets/values.ts";
import { copiesOf, formatShape, mapInputs, rowsOf } from "../../arrays.ts";
import type { Batcher } from "../../batches.ts";
import { evaluateMasks } from "../../masks.ts";
import type { Layer, MaskBatch } from "../../model.ts";
import { evaluate, toTensor } from "../../network/network.ts";
import type { Checkpoint, Survey } from "../checkpoint.ts";
import type { LayersFile } from "./file.ts";
import { computer, dependentOn, inputNames, type Masked, type Step, separateEnding, stepsOf } from "./steps.ts";

function repeat(tensor: tf.Tensor, times: number): tf.Tensor {
  return tf.broadcastTo(tensor, tensor.shape.with(0, times));
}

function describe({ layer }: Step): string {
  return [layer.getClassName(), ...layer.weights.map(({ shape }) => formatShape(shape as number[]))].join(" ");
}

/** `activate` makes the checkpoint's backend the current one. */
export function layersCheckpoint(file: LayersFile, batcher: Batcher, activate: () => Promise<unknown>): Checkpoint {
  const { model, weightFiles, bytes } = file;
  const steps = stepsOf(model);
  const ending = separateEnding(steps);
  const last = steps[steps.length - 1];
  const embeddingOf = (input: string): Step | undefined =>
    steps.find(({ layer, inputs }) => layer.getClassName() === "Embedding" && inputs[0] === input);
  const inputs = model.inputs.map(({ shape, dtype }, index) => {
    const name = inputNames(model)[index];
    const integer = dtype === "int32" || embeddingOf(name) !== undefined;
    return { name, shape: shape.slice(1).map((length) => length ?? -1), integer };
  });
  const tensors = [...inputNames(model), ...steps.flatMap(({ outputs }) => outputs)];

  const over = (batch: Inputs): ((name: string) => Masked) =>
    computer(steps, (name) => (Object.hasOwn(batch, name) ? { tensor: toTensor(batch[name]) } : undefined));

  const shapes = new Map<string, Map<string, number[]>>();
  function shapesFor(batch: Inputs): Map<string, number[]> {
    const key = JSON.stringify(Object.values(batch).map(({ shape }) => shape.slice(1)));
    if (shapes.has(key)) return shapes.get(key) as Map<string, number[]>;
    const compute = over(mapInputs(batch, (array) => rowsOf(array, 0, 1)));
    tf.tidy(() => void shapes.set(key, new Map(tensors.map((name) => [name, compute(name).tensor.shape.slice(1)]))));
    return shapesFor(batch);
  }

  /** Every tensor of a batch lives until its end. */
  const rowBytes = (batch: Inputs): number =>
    [...shapesFor(batch).values()].reduce((sum, shape) => sum + 4 * valueCount(shape), 0);

  async function survey(sample: Inputs): Promise<Survey> {
    await activate();
    const [input] = Object.keys(sample);
    const entry = embeddingOf(input)?.outputs[0] ?? input;
    const first = JSON.stringify(model.getConfig()).match(/channels_?first/i);
    const layers = [...dependentOn(steps, entry)].map((name): Layer => {
      const shape = shapesFor(copiesOf(sample, 1)).get(name) as number[];
      return { name, shape, channels: shape.length === 3 ? (first ? "first" : "last") : undefined };
    });
    return { layers, entry, embeds: entry !== input };
  }

  async function predict(batch: Inputs, name: string): Promise<Float32Array> {
    await activate();
    return batcher.run(Object.values(batch)[0].shape[0], rowBytes(batch), (start, end) =>
      evaluate(() => over(mapInputs(batch, (array) => rowsOf(array, start, end)))(name).tensor),
    );
  }

  async function masked(batch: MaskBatch, target: string): Promise<Float32Array> {
    await activate();
    const [sample, varying] = [copiesOf(batch.inputs, 1), dependentOn(steps, batch.layer)];
    return evaluateMasks(batch, batcher, rowBytes(sample), (features) => {
      const [rows, own] = [features.shape[0], over(sample)];
      return computer(steps, (name) => {
        if (varying.has(name) && name !== batch.layer) return undefined;
        const { tensor, mask } = own(name);
        const values = name === batch.layer ? tf.reshape(features, tensor.shape.with(0, rows)) : repeat(tensor, rows);
        return { tensor: values, mask: mask && repeat(mask, rows) };
      })(target).tensor;
    });
  }

  async function meanEmbedding(entry: string, tokens: Int32Array, shares: Float32Array): Promise<Float32Array> {
    await activate();
    const [table] = (steps.find(({ outputs }) => outputs[0] === entry) as Step).layer.getWeights();
    return evaluate(() => tf.dot(shares, tf.gather(table, tokens)));
  }

  return {
    inputs,
    weightFiles,
    fileBytes: bytes,
    bytes: 2 * bytes,
    outline: [...inputs.map(({ shape }) => `input ${formatShape(shape)}`), ...steps.map(describe)],
    tensors,
    output: last.outputs[0],
    logits: ending && { tensor: last.inputs[0], ending },
    survey,
    feature: (sample, name) => predict(copiesOf(sample, 1), name),
    masked,
    predict,
    meanEmbedding,
    [Symbol.dispose]: () => void model.dispose(),
  };
}
