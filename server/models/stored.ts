import * as tf from "@tensorflow/tfjs-core";
import type { Dimensions } from "./architectures/architecture.ts";
import type { Loaded } from "./checkpoint-cache.ts";
import type { CheckpointScore } from "./model.ts";
import type { Pass } from "./network/block.ts";
import type { Network } from "./network/network.ts";
import type { TargetScale } from "./training/objective.ts";

/** Marks a folder as a built-in model. It is written last. */
export const MODEL_FILE = "model.cbor";

/** The contents of `MODEL_FILE`. Every later version of Interplay must open this format. */
export interface StoredModel {
  format: 1;
  architecture: string;
  dimensions: Dimensions;
  target: TargetScale;
  checkpoints: { score: CheckpointScore; fingerprint: string }[];
}

/** The contents of a checkpoint's file: tensors row-major, in the order in which the architecture declares them. */
export interface Parameters {
  weights: Float32Array;
  statistics: Float32Array;
}

export function checkpointFile(epoch: number): string {
  return `epoch-${epoch}.cbor`;
}

/** A checkpoint on the device. */
export interface Checkpoint extends Loaded {
  pass: Pass;
}

export function uploadCheckpoint(network: Network, parameters: Parameters): Checkpoint {
  const weights = network.weights.upload(parameters.weights);
  const statistics = network.statistics.upload(parameters.statistics);
  return {
    pass: { training: false, weights, statistics },
    // A backend may keep a packed copy of the weights too.
    bytes: 2 * parameters.weights.byteLength,
    [Symbol.dispose]: () => tf.dispose([weights, statistics]),
  };
}
