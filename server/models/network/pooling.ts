import * as tf from "@tensorflow/tfjs-core";
import { runKernel } from "../backends/portable-kernels.ts";
import { type Block, reshaped, type Step } from "./block.ts";

/** Halves an image's sides. */
export const maxPool: Block = ([height, width, channels]) => ({
  shape: [Math.floor(height / 2), Math.floor(width / 2), channels],
  run(input): Step {
    const output = tf.maxPool(input as tf.Tensor4D, 2, 2, "valid");
    const window = { filterSize: 2, strides: 2, pad: "valid" };
    return { y: output, back: (dy) => () => runKernel(tf.MaxPoolGrad, { dy, input, output }, window) };
  },
});

/** Each channel's mean over an image. */
export const globalMean: Block = ([height, width, channels]) => ({
  shape: [channels],
  affine: true,
  run: (x) => ({
    y: tf.mean(x, [1, 2]),
    back: (dy) => () =>
      tf.tile(reshaped(tf.div(dy, height * width), [x.shape[0], 1, 1, channels]), [1, height, width, 1]),
  }),
});

/** Each channel's largest value over words or points. Those that tie share the gradient. */
export const globalMax: Block = ([, channels]) => ({
  shape: [channels],
  run(x): Step {
    const largest = tf.max(x, 1, true);
    return {
      y: tf.reshape(largest, [-1, channels]),
      back: (dy) => () =>
        tf.tidy(() => {
          // Not a comparison: WebGPU's cast from booleans leaves integers under the name of floats.
          const winners = tf.add(tf.sign(tf.sub(x, largest)), 1);
          return tf.mul(winners, tf.div(tf.reshape(dy, largest.shape), tf.sum(winners, 1, true)));
        }),
    };
  },
});

/** Scales up the sides of an image that are shorter than `side`. */
export function atLeast(side: number): Block {
  return ([height, width, channels]) => {
    const size: [number, number] = [Math.max(side, height), Math.max(side, width)];
    return {
      shape: [...size, channels],
      affine: true,
      run(images): Step {
        if (height >= side && width >= side) return { y: images, back: (dy) => () => dy };
        return {
          y: tf.image.resizeBilinear(images as tf.Tensor4D, size, true),
          back: (dy) => () => runKernel(tf.ResizeBilinearGrad, { dy, images }, { alignCorners: true, size }),
        };
      },
    };
  };
}
