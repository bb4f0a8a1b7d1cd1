import * as tf from "@tensorflow/tfjs-core";
import type { Cell, Kernels, Normalised } from "./kernels.ts";

type Tensor = tf.Tensor;

/** What batch norm adds to a variance, as in PyTorch. */
export const VARIANCE_FLOOR = 1e-5;

/** Runs one of TensorFlow.js's kernels by name, as most kernels for gradients have no public op. */
export function runKernel(name: string, inputs: Record<string, Tensor>, attributes: object): Tensor {
  return tf.engine().runKernel(name, inputs, attributes as tf.NamedAttrMap) as Tensor;
}

function samePadding(strides: number): object {
  return { strides, pad: "same", dataFormat: "NHWC" };
}

/** Composed of ops that every backend has, but for the gradients of a convolution, which wasm replaces. */
export const portableKernels: Kernels = {
  affine: (a, b, bias, relu) => tf.fused.matMul({ a, b, bias, activation: relu ? "relu" : "linear" }),
  product: (a, b, transposed) => tf.matMul(a, b, transposed === "a", transposed === "b"),
  reluGradient: (dy, y) => tf.mul(dy, tf.sign(y)),
  channelSums: (x) => tf.sum(tf.reshape(x, [-1, x.shape[x.rank - 1]]), 0),

  convolve: (x, filter, strides, bias) =>
    tf.fused.conv2d({
      x: x as tf.Tensor4D,
      filter: filter as tf.Tensor4D,
      strides,
      pad: "same",
      bias,
      activation: bias ? "relu" : "linear",
    }),
  filterGradient: (dy, x, filter, stride) =>
    runKernel(tf.Conv2DBackpropFilter, { x, dy }, { ...samePadding(stride), filterShape: filter.shape }),
  imageGradient: (dy, x, filter, stride) =>
    runKernel(tf.Conv2DBackpropInput, { dy, filter }, { ...samePadding(stride), inputShape: x.shape }),

  normalise(this: Kernels, x, scale, offset): Normalised {
    const count = x.size / scale.size;
    const mean = tf.div(this.channelSums(x), count);
    const centred = tf.sub(x, mean);
    const squares = tf.tidy(() => this.channelSums(tf.mul(centred, centred)));
    const inverse = tf.rsqrt(tf.add(tf.div(squares, count), VARIANCE_FLOOR));
    const gain = tf.mul(scale, inverse);
    return {
      y: tf.tidy(() => tf.add(tf.mul(centred, gain), offset)),
      mean,
      variance: tf.div(squares, Math.max(1, count - 1)),
      back: (dy) =>
        tf.tidy(() => {
          const dOffset = this.channelSums(dy);
          const dScale = tf.mul(this.channelSums(tf.mul(dy, centred)), inverse);
          const explained = tf.add(tf.mul(centred, tf.div(tf.mul(dScale, inverse), count)), tf.div(dOffset, count));
          return { dx: tf.mul(tf.sub(dy, explained), gain), dScale, dOffset };
        }),
    };
  },
  normaliseBy(x, scale, offset, mean, variance): Tensor {
    const gain = tf.mul(scale, tf.rsqrt(tf.add(variance, VARIANCE_FLOOR)));
    return tf.add(tf.mul(x, gain), tf.sub(offset, tf.mul(mean, gain)));
  },

  // WebGPU's own segment sum adds in no fixed order, so that a seed would not decide the weights.
  sumById: (rows, ids, count) => tf.matMul(tf.oneHot(ids, count, 1, 0, "float32"), rows, true),

  recur({ steps, sequences, initial, backwards, advance }): (name: string) => Tensor {
    const parts = sequences.map((rows) => tf.split(rows, steps));
    const cells: Cell[] = [];
    for (let done = 0, previous = initial; done < steps; done++) {
      const step = backwards ? steps - 1 - done : done;
      const rows = parts.map((each) => each[step]);
      previous = tf.tidy(() => advance(rows, previous));
      cells[step] = previous;
    }
    tf.dispose(parts);
    return (name) => tf.concat(cells.map((cell) => cell[name]));
  },
  settle: async () => {},
};
