import * as tf from "@tensorflow/tfjs-core";
import type { Task } from "../../datasets/dataset.ts";

/** Of a batch's mean cross-entropy or squared error, with respect to its outputs. */
export function lossGradient({ kind }: Task, outputs: tf.Tensor, truth: number[]): tf.Tensor {
  if (kind === "regression") return tf.mul(tf.sub(outputs, tf.tensor(truth, outputs.shape)), 2 / truth.length);
  const [oneHot, classes] = [new Float32Array(outputs.size), outputs.size / truth.length];
  for (let row = 0; row < truth.length; row++) oneHot[row * classes + truth[row]] = 1;
  return tf.mul(tf.sub(tf.softmax(outputs), tf.tensor(oneHot, outputs.shape)), 1 / truth.length);
}
