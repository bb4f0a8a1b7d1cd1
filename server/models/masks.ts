import * as tf from "@tensorflow/tfjs-core";
import { kernels } from "./backends/kernels.ts";
import type { Batcher } from "./batches.ts";
import type { MaskBatch } from "./model.ts";
import { evaluate } from "./network/network.ts";

/** Takes a row for each feature. */
type Head = (features: tf.Tensor) => tf.Tensor;

/** The origin and the shifts that give the same combinations beyond an affine function. */
function beyond(affine: Head, origin: tf.Tensor, shifts: tf.Tensor): tf.Tensor[] {
  const points = affine(tf.concat([tf.expandDims(origin), tf.add(shifts, origin)]));
  const [flat, width] = [tf.reshape(points, [-1]), points.size / points.shape[0]];
  const moved = tf.slice(flat, 0, width);
  return [moved, tf.sub(tf.reshape(tf.slice(flat, width), [-1, width]), moved)];
}

/**
 * Builds a batch's features on the device, as one matrix product, and reads back only what `head` makes of them. Where
 * an affine function comes before the head, only the origin and the shifts pass through it.
 */
export async function evaluateMasks(
  { origin, shifts, weights, count }: MaskBatch,
  batcher: Batcher,
  rowBytes: number,
  head: Head,
  affine?: Head,
): Promise<Float32Array> {
  const players = shifts.length / origin.length;
  const [bias, matrix] = tf.tidy(() => {
    const given = [tf.tensor1d(origin), tf.tensor2d(shifts, [players, origin.length])];
    return affine ? beyond(affine, given[0], given[1]) : given;
  });
  const features = (start: number, end: number): tf.Tensor => {
    if (players === 0) return tf.tile(tf.expandDims(bias), [end - start, 1]);
    const rows = tf.tensor2d(weights.subarray(start * players, end * players), [end - start, players]);
    return kernels().affine(rows, matrix, bias, false);
  };
  try {
    return await batcher.run(count, rowBytes, (start, end) => evaluate(() => head(features(start, end))));
  } finally {
    tf.dispose([bias, matrix]);
  }
}
