import * as tf from "@tensorflow/tfjs-core";

type Shape4 = [number, number, number, number];
export type Geometry = tf.backend_util.Conv2DInfo;

/** The sizes and the padding of a convolution, as `Kernels.convolve` has it. */
export function geometryOf(images: tf.Tensor, filterShape: number[], stride: number): Geometry {
  return tf.backend_util.computeConv2DInfo(images.shape as Shape4, filterShape as Shape4, stride, 1, "same");
}
