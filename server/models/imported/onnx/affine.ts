import { neededFor, readsOf } from "../../onnx/graph.ts";
import type { Node } from "../../onnx/proto.ts";

const COSTLY = new Set(["Conv", "ConvTranspose", "Gemm", "MatMul"]);
const ADDITIVE = new Set(["Add", "Concat", "Sub"]);
const AFFINE_IN_FIRST = new Set([
  ...COSTLY,
  ...["AveragePool", "BatchNormalization", "Div", "Dropout", "GlobalAveragePool", "Mul", "ReduceMean", "ReduceSum"],
  ...["Flatten", "Gather", "Identity", "Reshape", "Slice", "Split", "Squeeze", "Transpose", "Unsqueeze"],
]);

/**
 * Of the nodes that follow a cut, those that are affine in it, as far as the last costly one. Masked features are
 * combinations of a few vectors, so only those vectors need to pass through these nodes.
 */
export function affineNodes(following: Node[], cut: string): Node[] {
  const varying = new Set([cut, ...following.flatMap(({ output }) => output)]);
  const affine = new Set([cut]);
  const nodes = following.filter((node) => {
    const operands = readsOf(node).filter((name) => varying.has(name));
    const inFirstAlone = AFFINE_IN_FIRST.has(node.opType) && operands.length === 1 && operands[0] === node.input[0];
    if (node.domain || !operands.every((name) => affine.has(name))) return false;
    if (!inFirstAlone && !ADDITIVE.has(node.opType)) return false;
    for (const name of node.output) affine.add(name);
    return true;
  });
  const costly = nodes.filter(({ opType }) => COSTLY.has(opType)).flatMap(({ output }) => output);
  return neededFor(nodes, costly);
}
