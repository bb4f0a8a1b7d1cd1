import { subgraphsOf } from "../../onnx/graph.ts";
import { type Graph, type Node, TYPES } from "../../onnx/proto.ts";
import { nodeOf } from "../../onnx/rewrite.ts";

const OTHER_FLOATS: number[] = [TYPES.float16, TYPES.bfloat16, TYPES.float64];

/**
 * Makes a graph compute in float32, whatever its weights were saved as. Rounding each activation to 16 bits would put
 * noise into a game, and noise passes for interactions of high order.
 */
export function computeInFloat32(graph: Graph): void {
  const cast = (name: string): Node => nodeOf("Cast", [`${name}:saved`], [name], { to: TYPES.float32 });
  const casts: Node[] = [];
  for (const weights of graph.initializer.filter(({ dataType }) => OTHER_FLOATS.includes(dataType))) {
    casts.push(cast(weights.name));
    weights.name += ":saved";
  }
  const nodes = graph.node.flatMap((node) => {
    subgraphsOf(node).forEach(computeInFloat32);
    for (const attribute of node.attribute) {
      const isType = attribute.name === "to" || attribute.name === "dtype";
      if (isType && OTHER_FLOATS.includes(Number(attribute.i))) attribute.i = TYPES.float32;
    }
    if (!node.attribute.some(({ t }) => t && OTHER_FLOATS.includes(t.dataType))) return node;
    const [name] = node.output;
    return [{ ...node, output: [`${name}:saved`] }, cast(name)];
  });
  graph.node = [...casts, ...nodes];
  graph.valueInfo = [];
  for (const { type } of [...graph.input, ...graph.output]) {
    if (type?.tensor && OTHER_FLOATS.includes(type.tensor.elemType)) type.tensor.elemType = TYPES.float32;
  }
}
