import * as tf from "@tensorflow/tfjs-core";
import { expressionOf, tensorOf } from "./backend.ts";
import { apply, channelsFirst, channelsLast, type Result, reshape, resultsOf, zeros } from "./expression.ts";

type Tensor = tf.Tensor;
type Inputs = Record<string, Tensor>;

function pool(images: Tensor, results: number): Result[] {
  const window = { kernel_shape: [2, 2], strides: [2, 2] };
  return resultsOf("MaxPool", [channelsFirst(expressionOf(images))], window, results);
}

/** The matrix that interpolates between the points of a line, and keeps its ends. */
function interpolation(from: number, to: number): Tensor {
  const weights = new Float32Array(to * from).map((_, at) => {
    const place = (Math.floor(at / from) * (from - 1)) / (to - 1);
    return Math.max(0, 1 - Math.abs(place - (at % from)));
  });
  return tf.tensor(weights, [to, from]);
}

/** Multiplies the columns of each image by one matrix, and its rows by another. */
function alongSides(images: Tensor, [down, across]: Tensor[]): Tensor {
  const tall = apply("MatMul", [expressionOf(down), channelsFirst(expressionOf(images))]);
  const wide = apply("MatMul", [tall, expressionOf(tf.transpose(across))]);
  return tensorOf(channelsLast(wide), images.shape.toSpliced(1, 2, down.shape[0], across.shape[0]));
}

function interpolations({ shape }: Tensor, size: number[]): Tensor[] {
  return size.map((side, axis) => interpolation(shape[axis + 1], side));
}

/** With the windows and the corners that `network/pooling.ts` asks for. */
export const IMAGE_OPS = {
  MaxPool({ x }: Inputs): Tensor {
    const [count, height, width, channels] = x.shape;
    return tensorOf(channelsLast(pool(x, 1)[0]), [count, height >> 1, width >> 1, channels]);
  },
  MaxPoolGrad({ dy, input }: Inputs): Tensor {
    const [count, height, width, channels] = input.shape;
    const [winners, slopes] = [pool(input, 2)[1], channelsFirst(expressionOf(dy))].map((x) => reshape(x, [-1]));
    const flat = apply("ScatterElements", [zeros([input.size]), winners, slopes]);
    return tensorOf(channelsLast(reshape(flat, [count, channels, height, width])), input.shape);
  },
  ResizeBilinear: ({ images }: Inputs, { size }: tf.ResizeBilinearAttrs): Tensor =>
    alongSides(images, interpolations(images, size)),
  ResizeBilinearGrad: ({ images, dy }: Inputs, { size }: tf.ResizeBilinearAttrs): Tensor =>
    alongSides(
      dy,
      interpolations(images, size).map((matrix) => tf.transpose(matrix)),
    ),
};
