import * as tf from "@tensorflow/tfjs-core";
import { kernels } from "../backends/kernels.ts";
import { VARIANCE_FLOOR } from "../backends/portable-kernels.ts";
import type { Block, Gradient, Step } from "./block.ts";

/** Over all axes but the last. */
export const batchNorm: Block = (shape, declare) => {
  const channels = shape.slice(-1);
  const [scale, offset] = [declare.weight(channels, () => 1), declare.weight(channels, () => 0)];
  const [mean, variance] = [declare.statistic(channels), declare.statistic(channels)];
  return {
    shape,
    affine: true,
    run(x, { training, weights, statistics, gradients }): Step {
      if (!training) {
        return {
          y: kernels().normaliseBy(x, weights[scale], weights[offset], statistics[mean], statistics[variance]),
          back: (dy) => () =>
            tf.mul(dy, tf.mul(weights[scale], tf.rsqrt(tf.add(statistics[variance], VARIANCE_FLOOR)))),
        };
      }
      const batch = kernels().normalise(x, weights[scale], weights[offset]);
      [statistics[mean], statistics[variance]] = [batch.mean, batch.variance];
      return {
        y: batch.y,
        back(dy): Gradient {
          const { dx, dScale, dOffset } = batch.back(dy);
          if (gradients) [gradients[scale], gradients[offset]] = [dScale, dOffset];
          return () => dx;
        },
      };
    },
  };
};
