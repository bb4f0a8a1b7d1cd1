import * as tf from "@tensorflow/tfjs-core";
import type { Kernels } from "../kernels.ts";
import { portableKernels } from "../portable-kernels.ts";
import { expressionOf, settle, tensorOf } from "./backend.ts";
import { convolutionKernels } from "./convolution.ts";
import { apply, channelsFirst, channelsLast, constant, zeros } from "./expression.ts";
import { elementwise } from "./ops.ts";
import { recur } from "./recurrence.ts";

type Tensor = tf.Tensor;

/** A slope so steep that it makes a step, in vector code, which `Sign` lacks. */
const STEP = { alpha: { float: 2 ** 127 }, beta: { float: 0 } };

export const cpuKernels: Partial<Kernels> = {
  ...convolutionKernels,
  recur,
  settle,

  affine(x, weights, bias, relu): Tensor {
    const y = tensorOf(apply("Gemm", [x, weights, bias].map(expressionOf)), [x.shape[0], bias.size]);
    return relu ? tf.relu(y) : y;
  },
  product(a, b, transposed): Tensor {
    const [transA, transB] = [Number(transposed === "a"), Number(transposed === "b")];
    const shape = [a.shape[transA], b.shape[1 - transB]] as number[];
    return tensorOf(apply("Gemm", [a, b].map(expressionOf), { transA, transB }), shape);
  },
  reluGradient: (dy, y) => tf.mul(dy, elementwise("HardSigmoid", [y], STEP)),
  channelSums: (x) => tf.sum(x, [...x.shape.keys()].slice(0, -1)),

  normaliseBy(x, ...vectors): Tensor {
    if (x.rank < 4) return portableKernels.normaliseBy(x, ...vectors);
    const operands = [channelsFirst(expressionOf(x)), ...vectors.map(expressionOf).map(constant)];
    return tensorOf(channelsLast(apply("BatchNormalization", operands)), x.shape);
  },

  sumById(rows, ids, count): Tensor {
    const shape = rows.shape.with(0, count);
    const places = apply("Expand", [expressionOf(tf.expandDims(ids, 1)), rows.shape]);
    return tensorOf(apply("ScatterElements", [zeros(shape), places, expressionOf(rows)], { reduction: "add" }), shape);
  },
};
