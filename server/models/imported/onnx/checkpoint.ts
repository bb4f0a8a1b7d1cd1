import type { Tensor } from "onnxruntime-node";
import type { Inputs, NdArray } from "../../../datasets/dataset.ts";
import { copiesOf, firstSample, rowsOf } from "../../arrays.ts";
import type { MaskBatch } from "../../model.ts";
import { declare, producerOf } from "../../onnx/graph.ts";
import { type Node, TYPES } from "../../onnx/proto.ts";
import { Rewrite } from "../../onnx/rewrite.ts";
import type { Checkpoint } from "../checkpoint.ts";
import { anatomyOf } from "./anatomy.ts";
import { Evaluator, type Shared } from "./evaluator.ts";
import type { OnnxFile } from "./file.ts";
import { batchProgram, maskedProgram, type Place, POINTS, stackedInput, WEIGHTS } from "./programs.ts";
import { runOnce } from "./session.ts";
import { blocksOf, slotOf } from "./slots.ts";
import { survey } from "./survey.ts";

/** Of the weights: the file's, and one in each of two sessions. */
const COPIES = 3;
const SESSION_BYTES = 2 ** 22;

function pointsOf({ origin, shifts }: MaskBatch): NdArray {
  const width = origin.length;
  const values = new Float32Array(width + shifts.length);
  values.set(origin);
  for (let start = 0; start < shifts.length; start += width) {
    for (let at = 0; at < width; at++) values[width + start + at] = origin[at] + shifts[start + at];
  }
  return { shape: [values.length / width, width], values };
}

function weightsOf({ weights, count }: MaskBatch): NdArray {
  const players = weights.length / count;
  const values = new Float32Array(count * (players + 1));
  for (let row = 0; row < count; row++) {
    for (let at = 0; at < players; at++) values[row * (players + 1) + 1 + at] = weights[row * players + at];
  }
  return { shape: [count, players + 1], values };
}

export function onnxCheckpoint(file: OnnxFile, shared: Shared): Checkpoint {
  const { group } = file;
  const anatomy = anatomyOf(file);
  const evaluator = new Evaluator(file, anatomy.output, shared);

  /** A tensor of the graph as it was exported, with the sample in every slot of its batch. */
  async function plain(sample: Inputs, tensor: string): Promise<Tensor> {
    const session = await evaluator.session(tensor, () => {
      const rewrite = new Rewrite();
      return { rewrite, outputs: [rewrite.add("Identity", [tensor])], use: "light" };
    });
    return (await session.run(copiesOf(sample, group)))[0];
  }

  async function feature(sample: Inputs, tensor: string): Promise<Float32Array> {
    const { dims, data } = await plain(sample, tensor);
    const values = data as Float32Array;
    return group === 1 ? values : slotOf(values, blocksOf(dims, values, group), group, 0);
  }

  async function placeOf(sample: Inputs, tensor: string): Promise<Place> {
    if (group === 1) return { tensor, blocks: 1 };
    const { dims, data } = await plain(sample, tensor);
    return { tensor, blocks: blocksOf(dims, data as Float32Array, group) };
  }

  function masked(batch: MaskBatch, target: string): Promise<Float32Array> {
    const { inputs: sample, layer, count } = batch;
    const [constant, weights] = [{ ...copiesOf(sample, group), [POINTS]: pointsOf(batch) }, weightsOf(batch)];
    return evaluator.run("masks", {
      sources: [layer],
      target,
      count,
      sample,
      program: async (seen, manner) =>
        maskedProgram(file, seen, await placeOf(sample, layer), await placeOf(sample, target), manner),
      feeds: (start, end) => ({ ...constant, [WEIGHTS]: rowsOf(weights, start, end) }),
    });
  }

  function predict(batch: Inputs, target: string): Promise<Float32Array> {
    const arrays = Object.entries(batch);
    return evaluator.run("inputs", {
      sources: Object.keys(batch),
      target,
      count: arrays[0][1].shape[0],
      sample: firstSample(batch),
      program: async (seen, manner) => batchProgram(file, seen, target, manner),
      feeds: (start, end) =>
        Object.fromEntries(arrays.map(([name, array]) => [stackedInput(name), rowsOf(array, start, end)])),
    });
  }

  async function meanEmbedding(entry: string, ids: Int32Array, weights: Float32Array): Promise<Float32Array> {
    const [table] = (producerOf(file.graph.node, entry) as Node).input;
    const [tokens, shares] = [stackedInput("tokens"), WEIGHTS];
    const rewrite = new Rewrite();
    const outputs = [rewrite.add("MatMul", [shares, rewrite.add("Gather", [table, tokens])])];
    const inputs = [declare(tokens, TYPES.int32, [-1]), declare(shares, TYPES.float32, [-1])];
    const feeds = {
      [tokens]: { shape: [ids.length], values: ids },
      [shares]: { shape: [ids.length], values: weights },
    };
    return (await runOnce(file, { rewrite, inputs, outputs }, feeds))[0].data as Float32Array;
  }

  return {
    ...anatomy,
    weightFiles: file.weightFiles,
    fileBytes: file.bytes,
    bytes: COPIES * file.bytes + SESSION_BYTES,
    survey: async (sample) => survey(file, await evaluator.seen(sample), Object.keys(sample)[0], anatomy.output),
    feature,
    masked,
    predict,
    meanEmbedding,
    [Symbol.dispose]: () => evaluator.clear(),
  };
}
