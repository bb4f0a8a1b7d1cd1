import type { BackendChoice } from "../../../schema/options/model.ts";
import type { Inputs, ModelInput } from "../../datasets/dataset.ts";
import type { Loaded } from "../checkpoint-cache.ts";
import type { Layer, MaskBatch, Runtime, WorkSize } from "../model.ts";
import type { WeightFile } from "./weight-files.ts";

/** The last step of a classifier that returns probabilities or their logarithms. */
type Ending = "softmax" | "sigmoid";

export interface Survey {
  layers: Layer[];
  entry: string;
  /** Whether the entry layer is an embedding of tokens. */
  embeds: boolean;
}

/** One file's network. Inputs go by the network's own names, and the one that players mask comes first. */
export interface Checkpoint extends Loaded {
  readonly inputs: ModelInput[];
  readonly weightFiles: WeightFile[];
  /** With its weight files. */
  readonly fileBytes: number;
  /** A line for each step of the computation. The checkpoints of one network have the same. */
  readonly outline: string[];
  /** What the steps compute. Exporters may name these anew each time, so they correspond by position. */
  readonly tensors: string[];
  readonly output: string;
  /** The tensor that the ending is applied to, where there is one. */
  readonly logits?: { tensor: string; ending: Ending };
  /** The places where the network can be cut on the way to its output. */
  survey(sample: Inputs): Promise<Survey>;
  feature(sample: Inputs, tensor: string): Promise<Float32Array>;
  masked(batch: MaskBatch, tensor: string): Promise<Float32Array>;
  predict(batch: Inputs, tensor: string): Promise<Float32Array>;
  /** The embeddings of some tokens, weighted by their shares and summed. */
  meanEmbedding(entry: string, tokens: Int32Array, shares: Float32Array): Promise<Float32Array>;
}

export interface Format {
  selectRuntime(choice: BackendChoice, size: WorkSize): Promise<Runtime>;
  /** Reads the checkpoints of one network. What it learns from one may serve the others. */
  reader(runtime: Runtime): (path: string) => Promise<Checkpoint>;
}

export async function formatOf(path: string): Promise<Format> {
  return (await (/\.json$/i.test(path) ? import("./layers/format.ts") : import("./onnx/format.ts"))).default;
}

/** Reads a checkpoint on the processor, to look at it. */
export async function inspect<Result>(
  path: string,
  look: (checkpoint: Checkpoint) => Result,
): Promise<Awaited<Result>> {
  const format = await formatOf(path);
  using checkpoint = await format.reader(await format.selectRuntime("auto", "small"))(path);
  return await look(checkpoint);
}
