import type { Attributes } from "../../onnx/rewrite.ts";

/** Values that are known. A graph takes them as an input, unless they are `constant`. */
export interface Data {
  values: Float32Array | Int32Array | BigInt64Array;
  shape: number[];
  constant?: boolean;
}

/** One of ONNX's operators, yet to be run. */
export interface Operation {
  op: string;
  operands: Expression[];
  attributes: Attributes;
  results: number;
  /** What a loop computes in each round, from what the round is given. */
  body?: { given: Given[]; outputs: Expression[] };
}

/** One result of an operation. */
export interface Result {
  of: Operation;
  index: number;
}

/** What a loop hands to its body. */
export interface Given {
  rank: number;
}

export type Expression = Data | Result | Given;

/** A list of numbers is a shape, some axes or the like. */
type Operand = Expression | number[];

function integers(list: number[]): Data {
  return { values: new BigInt64Array(list.map(BigInt)), shape: [list.length] };
}

export function resultsOf(op: string, given: Operand[], attributes: Attributes, results: number): Result[] {
  const operands = given.map((operand) => (Array.isArray(operand) ? integers(operand) : operand));
  const of = { op, operands, attributes, results };
  return Array.from({ length: results }, (_, index) => ({ of, index }));
}

export function apply(op: string, operands: Operand[], attributes: Attributes = {}): Result {
  return resultsOf(op, operands, attributes, 1)[0];
}

export function reshape(x: Expression, shape: number[]): Result {
  return apply("Reshape", [x, shape]);
}

export function transpose(x: Expression, perm: number[]): Result {
  return apply("Transpose", [x], { perm });
}

export function zeros(shape: number[]): Result {
  return apply("ConstantOfShape", [shape]);
}

const TO_FIRST = [0, 3, 1, 2];
const TO_LAST = [0, 2, 3, 1];

/** Images have their channels last in a network, and first in ONNX. */
export function channelsLast(images: Expression): Result {
  return transpose(images, TO_LAST);
}

export function hadChannelsFirst(images: Expression): images is Result {
  return "of" in images && images.of.attributes.perm === TO_LAST;
}

/** Between two operations that both want them first, the channels never move. */
export function channelsFirst(images: Expression): Expression {
  return hadChannelsFirst(images) ? images.of.operands[0] : transpose(images, TO_FIRST);
}

/** Known values become part of the graph, which then serves no others, but computes what follows from them once. */
export function constant(x: Expression): Expression {
  return "values" in x ? { ...x, constant: true } : x;
}
