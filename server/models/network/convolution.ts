import * as tf from "@tensorflow/tfjs-core";
import { kernels } from "../backends/kernels.ts";
import {
  type Block,
  type Built,
  fanIn,
  fanInForRelu,
  type Gradient,
  type Part,
  relu,
  reshaped,
  type Step,
} from "./block.ts";

interface Convolution {
  size?: number;
  stride?: number;
  /** With a bias and a ReLU. Without, it is meant for a batch norm. */
  activated?: boolean;
}

function convolutionOf(shape: number[], stride: number, filter: number, bias?: number): Built {
  return {
    shape,
    run(x, { weights, gradients }): Step {
      const { convolve, filterGradient, imageGradient, reluGradient, channelSums } = kernels();
      const images = reshaped(x, x.rank === 4 ? x.shape : x.shape.toSpliced(1, 0, 1));
      const y = convolve(images, weights[filter], stride, bias === undefined ? undefined : weights[bias]);
      return {
        y: reshaped(y, x.rank === 4 ? y.shape : y.shape.toSpliced(1, 1)),
        back(dy): Gradient {
          const dz = bias === undefined ? reshaped(dy, y.shape) : reluGradient(reshaped(dy, y.shape), y);
          if (gradients) gradients[filter] = filterGradient(dz, images, weights[filter], stride);
          if (gradients && bias !== undefined) gradients[bias] = channelSums(dz);
          return () => reshaped(imageGradient(dz, images, weights[filter], stride), x.shape);
        },
      };
    },
  };
}

/** Over an image or a sequence, which is padded with zeros to keep its size. */
export function convolution(channels: number, { size = 3, stride = 1, activated = false }: Convolution = {}): Block {
  return (shape, declare) => {
    const [height, inputs] = [shape.length === 3 ? size : 1, shape[shape.length - 1]];
    const initialise = (activated ? fanInForRelu : fanIn)(height * size * inputs);
    const filter = declare.weight([height, size, inputs, channels], initialise);
    const bias = activated ? declare.weight([channels], () => 0) : undefined;
    const output = shape.map((side) => (side < 0 ? side : Math.ceil(side / stride))).with(-1, channels);
    const plain = convolutionOf(output, stride, filter);
    if (bias === undefined) return { ...plain, affine: true };
    const biased: Part = {
      shape: output,
      affine: true,
      run: (x, pass) => ({ y: tf.add(plain.run(x, pass).y, pass.weights[bias]) }),
    };
    return { ...convolutionOf(output, stride, filter, bias), parts: [biased, relu(output)] };
  };
}
