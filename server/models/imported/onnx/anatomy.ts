import { formatShape } from "../../arrays.ts";
import { dimsOf, intsOf, neededFor, nodesAfter, producerOf } from "../../onnx/graph.ts";
import { type Node, TYPES } from "../../onnx/proto.ts";
import type { Checkpoint } from "../checkpoint.ts";
import type { OnnxFile } from "./file.ts";

const KEEPING_VALUES = ["Cast", "Flatten", "Identity", "Reshape", "Squeeze", "Unsqueeze"];

/** The node that computed a tensor's values, behind those that only reshape them. */
function sourceOf(nodes: Node[], tensor: string): Node | undefined {
  const node = producerOf(nodes, tensor);
  return node && KEEPING_VALUES.includes(node.opType) ? sourceOf(nodes, node.input[0]) : node;
}

function logitsOf(nodes: Node[], output: string): Checkpoint["logits"] {
  const last = sourceOf(nodes, output);
  const ending = last?.opType === "Log" ? sourceOf(nodes, last.input[0]) : last;
  if (ending?.opType === "Sigmoid") return { tensor: ending.input[0], ending: "sigmoid" };
  if (ending?.opType.endsWith("Softmax")) return { tensor: ending.input[0], ending: "softmax" };
}

/** What can be told of a graph without running it. */
export function anatomyOf({
  graph,
}: OnnxFile): Pick<Checkpoint, "inputs" | "outline" | "tensors" | "output" | "logits"> {
  const inputs = graph.input.map((value) => ({
    name: value.name,
    shape: dimsOf(value).slice(1),
    integer: value.type?.tensor?.elemType !== TYPES.float32,
  }));
  const { name: output } = graph.output.find(({ name }) => /logits/i.test(name)) ?? graph.output[0];
  const names = inputs.map(({ name }) => name);
  const steps = nodesAfter(neededFor(graph.node, [output]), names);

  const weights = new Map(graph.initializer.map(({ name, dims }) => [name, dims.map(Number)]));
  // An exporter stores equal weights once, and leaves out a bias of zeros. Untrained networks have many of both.
  for (const { opType, input, output } of graph.node) {
    if (KEEPING_VALUES.includes(opType) && weights.has(input[0])) weights.set(output[0], weights.get(input[0]) ?? []);
  }
  const describe = (node: Node): string => {
    const window = ["kernel_shape", "strides", "pads"].flatMap((name) =>
      intsOf(node, name) ? `${name} ${intsOf(node, name)}` : [],
    );
    const matrices = node.input.map((name) => weights.get(name) ?? []).filter((dims) => dims.length > 1);
    const step = [node.opType, ...matrices.map(formatShape)].join(" ");
    return window.length > 0 ? `${step} (${window.join("; ")})` : step;
  };
  return {
    inputs,
    outline: [...inputs.map(({ shape }) => `input ${formatShape(shape)}`), ...steps.map(describe)],
    tensors: [...names, ...steps.flatMap((node) => node.output)],
    output,
    logits: logitsOf(graph.node, output),
  };
}
