import * as tf from "@tensorflow/tfjs-core";
import { type Geometry, geometryOf } from "../geometry.ts";
import type { Kernels } from "../kernels.ts";
import { expressionOf, tensorOf } from "./backend.ts";
import { apply, channelsFirst, channelsLast, constant, type Expression, reshape, transpose } from "./expression.ts";
import { patchesOf } from "./patches.ts";
import { canTile, convolveByTiles, filterGradientByTiles } from "./winograd.ts";

type Tensor = tf.Tensor;

/** Patches are slow to cut from fewer channels. From many, patches or tiles of all images beat ONNX Runtime's `Conv`. */
const [FEW_CHANNELS, MANY_CHANNELS] = [8, 100];

function padsOf({ padInfo: { top, left, bottom, right } }: Geometry): number[] {
  return [top, left, bottom, right];
}

function asOnnxFilter(filter: Expression): Expression {
  return transpose(filter, [3, 2, 0, 1]);
}

function reversed(x: Expression, axes: number[]): Expression {
  const each = (value: number): number[] => axes.map(() => value);
  return apply("Slice", [x, each(-1), each(-(2 ** 31)), axes, each(-1)]);
}

function convolved(x: Tensor, filter: Tensor, stride: number, bias?: Tensor): Expression {
  const geometry = geometryOf(x, filter.shape, stride);
  const { inHeight, inChannels, outChannels, outShape } = geometry;
  if (!bias && inChannels >= MANY_CHANNELS && canTile(x, filter, stride)) return convolveByTiles(x, filter);
  const taps = expressionOf(filter);
  const biases = bias ? [expressionOf(bias)] : [];
  // A checkpoint's filter is built into the graph, to be rearranged for a kernel that is quicker on images.
  if (inChannels < MANY_CHANNELS || ("values" in taps && inHeight > 1)) {
    const operands = [channelsFirst(expressionOf(x)), asOnnxFilter(constant(taps)), ...biases.map(constant)];
    return channelsLast(apply("Conv", operands, { pads: padsOf(geometry), strides: [stride, stride] }));
  }
  const operands = [patchesOf(x, filter.shape, stride), reshape(taps, [-1, outChannels]), ...biases];
  return reshape(apply("Gemm", operands), outShape);
}

function convolve(x: Tensor, filter: Tensor, stride: number, bias?: Tensor): Tensor {
  const y = tensorOf(convolved(x, filter, stride, bias), geometryOf(x, filter.shape, stride).outShape);
  return bias ? tf.relu(y) : y;
}

function filterGradient(dy: Tensor, x: Tensor, filter: Tensor, stride: number): Expression {
  const [height, width, inputs, outputs] = filter.shape;
  if (inputs >= MANY_CHANNELS && canTile(x, filter, stride)) return filterGradientByTiles(dy, x, filter);
  if (stride === 1 && inputs < FEW_CHANNELS) {
    // With the batch for its channels, it is a convolution too.
    const operands = [x, dy].map((images) => transpose(channelsFirst(expressionOf(images)), [1, 0, 2, 3]));
    return transpose(apply("Conv", operands, { pads: padsOf(geometryOf(x, filter.shape, 1)) }), [2, 3, 0, 1]);
  }
  if (stride === 1 && inputs < MANY_CHANNELS) {
    // Shifting x sideways and dy up and down gives the same sums from smaller matrices.
    const sums = apply("Gemm", [patchesOf(x, [1, width], 1), patchesOf(dy, [height, 1], 1)], { transA: 1 });
    return reversed(transpose(reshape(sums, [width, inputs, height, outputs]), [2, 0, 1, 3]), [0]);
  }
  const operands = [patchesOf(x, filter.shape, stride), reshape(expressionOf(dy), [-1, outputs])];
  return reshape(apply("Gemm", operands, { transA: 1 }), filter.shape);
}

function imageGradient(dy: Tensor, x: Tensor, filter: Tensor, stride: number): Tensor {
  if (stride === 1) {
    return convolve(dy, tf.transpose(tensorOf(reversed(expressionOf(filter), [0, 1]), filter.shape), [0, 1, 3, 2]), 1);
  }
  const pads = padsOf(geometryOf(x, filter.shape, stride));
  const missed = [0, 1].map((axis) => {
    const reached = (dy.shape[axis + 1] - 1) * stride + filter.shape[axis];
    return x.shape[axis + 1] + pads[axis] + pads[axis + 2] - reached;
  });
  const operands = [channelsFirst(expressionOf(dy)), asOnnxFilter(expressionOf(filter))];
  const window = { pads, strides: [stride, stride], output_padding: missed };
  return tensorOf(channelsLast(apply("ConvTranspose", operands, window)), x.shape);
}

export const convolutionKernels: Partial<Kernels> = {
  convolve,
  filterGradient: (dy, x, filter, stride) => tensorOf(filterGradient(dy, x, filter, stride), filter.shape),
  imageGradient,
};
