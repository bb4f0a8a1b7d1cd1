import { intOf, intsOf } from "../../onnx/graph.ts";
import type { Node } from "../../onnx/proto.ts";
import { recurrent } from "./recurrent.ts";
import type { Stack } from "./stack.ts";

/** Applies a node to stacked operands, or returns false where it knows no way to. */
type Rule = (node: Node, stack: Stack) => boolean;

function onlyFirstStacked({ input }: Node, stack: Stack): boolean {
  return !input.slice(1).some((name) => stack.has(name));
}

const reshaping: Rule = ({ input, output }, stack) => {
  stack.set(output[0], stack.operand(input[0]));
  return true;
};

const broadcasting: Rule = (node, stack) => {
  const result = stack.dims(node.output[0]);
  const aligned = node.input.filter(Boolean).every((name) => {
    const dims = stack.dims(name);
    if (stack.has(name)) return dims.length === result.length && dims[0] === result[0];
    return dims.length < result.length || (dims[0] ?? 1) === 1;
  });
  if (aligned) return stack.keep(node);
  const operands = node.input.map((name) => (stack.has(name) ? stack.apart(name, result.length) : name));
  return stack.lift(node, operands);
};

/** For operators whose first axis is a batch by definition. A second result, such as MaxPool's, counts across it. */
const batched: Rule = (node, stack) =>
  onlyFirstStacked(node, stack) && !node.output.slice(1).some((name) => stack.isRead(name)) && stack.keep(node);

const matMul: Rule = (node, stack) => {
  const [left, right] = node.input.map((name) => stack.dims(name).length);
  if (left >= 2 && right <= 2 && onlyFirstStacked(node, stack)) return stack.keep(node);
  if (left < 2 || right < 2) return false;
  const operands = node.input.map((name) => (stack.has(name) ? stack.apart(name, Math.max(left, right)) : name));
  return stack.lift(node, operands);
};

const gemm: Rule = (node, stack) => {
  const bias = node.input[2] ? stack.dims(node.input[2]) : [];
  return !intOf(node, "transA") && (bias.length < 2 || bias[0] === 1) && batched(node, stack);
};

const transpose: Rule = (node, stack) => {
  const [x] = node.input;
  const perm = intsOf(node, "perm") ?? [...stack.dims(x).keys()].reverse();
  if (perm[0] === 0) return stack.keep(node);
  return stack.lift(node, [stack.apart(x)], { perm: [0, ...perm.map((axis) => axis + 1)] });
};

/** Axes as counted from the front. */
function positive(axes: number[], { input }: Node, stack: Stack): number[] {
  return axes.map((axis) => (axis < 0 ? axis + stack.dims(input[0]).length : axis));
}

function alongAxis(fallback: number): Rule {
  return (node, stack) => {
    if (!onlyFirstStacked(node, stack)) return false;
    if (positive([intOf(node, "axis") ?? fallback], node, stack)[0] > 0) return stack.keep(node);
    return stack.lift(node, node.input.with(0, stack.apart(node.input[0])), { axis: 1 });
  };
}

/** The axes are an attribute in older operator sets, and the operand at `position` in newer ones. */
function alongAxes(position: number): Rule {
  return (node, stack) => {
    const operand = node.input[position];
    const axes = positive(operand ? stack.seen(operand).values : (intsOf(node, "axes") ?? []), node, stack);
    if (axes.length === 0 || !onlyFirstStacked(node, stack)) return false;
    if (!axes.includes(0)) return stack.keep(node);
    const [shifted, operands] = [axes.map((axis) => axis + 1), node.input.with(0, stack.apart(node.input[0]))];
    if (!operand) return stack.lift(node, operands, { axes: shifted });
    return stack.lift(node, operands.with(position, stack.rewrite.ints(shifted)));
  };
}

const concat: Rule = (node, stack) => {
  const first = positive([intOf(node, "axis") ?? 0], node, stack)[0] === 0;
  const operands = node.input.map((name) => (first ? stack.apart(name) : stack.repeated(name)));
  return first ? stack.lift(node, operands, { axis: 1 }) : stack.keep(node, operands);
};

const gather: Rule = (node, stack) => {
  const [table, indices] = node.input;
  if (stack.has(table)) return alongAxis(0)(node, stack);
  return !intOf(node, "axis") && stack.lift(node, [table, stack.operand(indices)]);
};

const pad: Rule = (node, stack) => {
  const pads = intsOf(node, "pads") ?? stack.seen(node.input[1]).values;
  return !node.input[3] && pads[0] === 0 && pads[pads.length / 2] === 0 && batched(node, stack);
};

const expand: Rule = (node, stack) =>
  stack.lift(node, node.input.with(0, stack.apart(node.input[0], stack.dims(node.output[0]).length)));

/** The new lengths are given as factors, or outright. */
const resize: Rule = (node, stack) => {
  const [x, , , sizes] = node.input;
  const [first, ...others] = stack.dims(node.output[0]);
  if (!onlyFirstStacked(node, stack) || intsOf(node, "axes") || first !== stack.dims(x)[0]) return false;
  if (!sizes) return stack.keep(node);
  const lengths = stack.rewrite.add("Concat", [stack.lengthOf(stack.operand(x)), stack.rewrite.ints(others)], {
    axis: 0,
  });
  return stack.keep(node, node.input.with(0, stack.operand(x)).with(3, lengths));
};

/** The runs get a letter of their own. */
const einsum: Rule = (node, stack) => {
  const equation = new TextDecoder().decode(node.attribute[0].s);
  const [given, result] = equation.split("->");
  const runs = [..."zyxwvutsrqponmlkjihgfedcba"].find((letter) => !equation.includes(letter));
  if (result === undefined || !runs) return false;
  const terms = given.split(",").map((term, at) => (stack.has(node.input[at]) ? runs + term : term));
  const operands = node.input.map((name) => (stack.has(name) ? stack.apart(name) : name));
  return stack.lift(node, operands, { equation: `${terms}->${runs}${result}` });
};

const OPERATORS: [string, Rule][] = [
  ["Flatten Reshape Squeeze Unsqueeze", reshaping],
  [
    "Abs Cast Ceil Clip Cos Erf Exp Floor Identity IsInf IsNaN Log Neg Not Reciprocal Round Sign Sin Sqrt",
    broadcasting,
  ],
  ["Celu Elu Gelu HardSigmoid HardSwish LeakyRelu Mish PRelu Relu Selu Sigmoid Softplus Softsign Tanh", broadcasting],
  ["Add And Div Equal Greater GreaterOrEqual Less LessOrEqual Max Min Mod Mul Or Pow Sub Sum Where", broadcasting],
  ["AveragePool Conv ConvTranspose DepthToSpace GlobalAveragePool GlobalMaxPool MaxPool SpaceToDepth", batched],
  ["BatchNormalization Dropout GroupNormalization InstanceNormalization LRN", batched],
  ["LayerNormalization LogSoftmax LpNormalization RMSNormalization Softmax TopK", alongAxis(-1)],
  ["ArgMax ArgMin Split", alongAxis(0)],
  ["CumSum ReduceL1 ReduceL2 ReduceLogSumExp ReduceMax ReduceMean ReduceMin ReduceProd ReduceSum", alongAxes(1)],
  ["Slice", alongAxes(3)],
  ["GRU LSTM RNN", recurrent],
  ["Concat", concat],
  ["Einsum", einsum],
  ["Expand", expand],
  ["Gather", gather],
  ["Gemm", gemm],
  ["MatMul", matMul],
  ["Pad", pad],
  ["Resize", resize],
  ["Transpose", transpose],
];

export const RULES = new Map(OPERATORS.flatMap(([names, rule]) => names.split(" ").map((name) => [name, rule])));
