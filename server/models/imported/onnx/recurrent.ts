import { intOf } from "../../onnx/graph.ts";
import type { Node } from "../../onnx/proto.ts";
import type { Stack } from "./stack.ts";

const [WEIGHTS, LENGTHS, SEQUENCE_AND_STATES] = [[1, 2, 3, 7], 4, [0, 5, 6]];

/** A recurrent operator keeps its batch on the last axis but one, so the runs move there and back. */
export function recurrent(node: Node, stack: Stack): boolean {
  if (intOf(node, "layout") || WEIGHTS.some((at) => stack.has(node.input[at]))) return false;
  const { rewrite } = stack;
  const operands = node.input.map((name, at) => {
    if (name && at === LENGTHS) return stack.repeated(name);
    if (!name || !SEQUENCE_AND_STATES.includes(at)) return name;
    const [steps, batch, width] = stack.dims(name);
    const moved = rewrite.permute(stack.repeated(name), [-1, steps, batch * width], [1, 0, 2]);
    return rewrite.reshape(moved, [steps, -1, width]);
  });
  rewrite.copy(node, operands).forEach((result, at) => {
    const name = node.output[at];
    if (!stack.isRead(name)) return;
    const dims = stack.dims(name);
    const [before, after] = [dims.slice(0, -2), dims.slice(-2)].map((part) => part.reduce((a, b) => a * b));
    stack.set(name, rewrite.permute(result, [before, -1, after], [1, 0, 2]));
  });
  return true;
}
