import * as tf from "@tensorflow/tfjs-core";
import type { Attributes } from "../../onnx/rewrite.ts";
import { expressionOf, tensorOf } from "./backend.ts";
import {
  apply,
  channelsFirst,
  channelsLast,
  type Expression,
  hadChannelsFirst,
  reshape,
  resultsOf,
  transpose,
} from "./expression.ts";

type Tensor = tf.Tensor;
type Inputs = Record<string, Tensor>;
type Op = (inputs: never, attributes: never) => Tensor | Tensor[];

export function elementwise(op: string, operands: Tensor[], attributes?: Attributes): Tensor {
  const shape = operands.map((x) => x.shape).reduce(tf.backend_util.assertAndGetBroadcastShape);
  if (!operands.map(expressionOf).some(hadChannelsFirst))
    return tensorOf(apply(op, operands.map(expressionOf), attributes), shape);
  const moved = operands.map((x) =>
    channelsFirst(x.rank === 4 ? expressionOf(x) : reshape(expressionOf(x), [1, 1, 1, 1, ...x.shape].slice(-4))),
  );
  return tensorOf(channelsLast(apply(op, moved, attributes)), shape);
}

function reduction(reduce: (x: Expression, axes: number[]) => Expression): Op {
  return ({ x }: Inputs, { axis, keepDims }: tf.SumAttrs) => {
    const axes = tf.util.parseAxisParam(axis, x.shape);
    const shape = x.shape.flatMap((length, each) => (axes.includes(each) ? (keepDims ? 1 : []) : length));
    const inPlace = hadChannelsFirst(expressionOf(x)) && !axes.includes(3);
    const reduced = inPlace
      ? reduce(
          channelsFirst(expressionOf(x)),
          axes.map((each) => [0, 2, 3][each]),
        )
      : reduce(expressionOf(x), axes);
    return tensorOf(reshape(inPlace ? channelsLast(reduced) : reduced, shape), shape);
  };
}

function reshaped(x: Tensor, shape: number[]): Tensor {
  return tensorOf(reshape(expressionOf(x), shape), shape, x.dtype);
}

function swapped(x: Tensor): Tensor {
  return tf.transpose(x, [...x.shape.keys()].toSpliced(-2, 2, x.rank - 1, x.rank - 2));
}

const ELEMENTWISE = { Add: "Add", Sub: "Sub", Multiply: "Mul", RealDiv: "Div" };
const UNARY = ["Relu", "Sigmoid", "Sign", "Sqrt", "Tanh"];

/** The kernels of TensorFlow.js that the built-in networks use, by their names there. */
export const OPS: Record<string, Op> = {
  ...Object.fromEntries(
    Object.entries(ELEMENTWISE).map(([name, op]) => [name, ({ a, b }: Inputs) => elementwise(op, [a, b])]),
  ),
  ...Object.fromEntries(UNARY.map((op) => [op, ({ x }: Inputs) => elementwise(op, [x])])),
  Rsqrt: ({ x }: Inputs) => elementwise("Reciprocal", [tf.sqrt(x)]),
  Softmax: ({ logits }: Inputs) => tensorOf(apply("Softmax", [expressionOf(logits)]), logits.shape),
  Sum: reduction((x, axes) => apply("ReduceSum", [x, axes])),
  Mean: reduction((x, axes) => apply("ReduceMean", [x], { axes })),
  Max: (inputs: never, { reductionIndices: axis, keepDims }: tf.MaxAttrs) =>
    reduction((x, axes) => apply("ReduceMax", [x], { axes }))(inputs, { axis, keepDims } as never),
  BatchMatMul({ a, b }: Inputs, { transposeA, transposeB }: tf.BatchMatMulAttrs): Tensor {
    const [left, right] = [transposeA ? swapped(a) : a, transposeB ? swapped(b) : b];
    const shape = left.shape.with(-1, right.shape[right.rank - 1]);
    return tensorOf(apply("MatMul", [left, right].map(expressionOf)), shape);
  },

  Identity: ({ x }: Inputs) => tensorOf(expressionOf(x), x.shape, x.dtype),
  Reshape: ({ x }: Inputs, { shape }: tf.ReshapeAttrs) => reshaped(x, tf.util.inferFromImplicitShape(shape, x.size)),
  ExpandDims: ({ input }: Inputs, { dim }: tf.ExpandDimsAttrs) => reshaped(input, input.shape.toSpliced(dim, 0, 1)),
  Transpose: ({ x }: Inputs, { perm }: tf.TransposeAttrs) =>
    tensorOf(
      transpose(expressionOf(x), perm),
      perm.map((axis) => x.shape[axis]),
    ),
  Tile: ({ x }: Inputs, { reps }: tf.TileAttrs) =>
    tensorOf(
      apply("Tile", [expressionOf(x), reps]),
      x.shape.map((length, axis) => length * reps[axis]),
    ),
  Slice({ x }: Inputs, { begin, size }: tf.SliceAttrs): Tensor {
    const [starts, shape] = tf.slice_util.parseSliceParams(x, begin, size);
    const ends = starts.map((start, axis) => start + shape[axis]);
    return tensorOf(apply("Slice", [expressionOf(x), starts, ends]), shape);
  },
  /** Into equal parts. */
  SplitV({ x }: Inputs, { numOrSizeSplits, axis }: tf.SplitVAttrs): Tensor[] {
    const parts = numOrSizeSplits as number;
    const shape = x.shape.with(axis, x.shape[axis] / parts);
    return resultsOf("Split", [expressionOf(x)], { axis }, parts).map((part) => tensorOf(part, shape));
  },
  Concat(parts: Tensor[], { axis }: tf.ConcatAttrs): Tensor {
    const shapes = parts.map(({ shape }) => shape);
    return tensorOf(apply("Concat", parts.map(expressionOf), { axis }), tf.backend_util.computeOutShape(shapes, axis));
  },
  /** Of rows. */
  GatherV2: ({ x, indices }: Inputs) =>
    tensorOf(apply("Gather", [x, indices].map(expressionOf)), x.shape.with(0, indices.size)),
};
