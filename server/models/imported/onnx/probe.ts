import type { Tensor } from "onnxruntime-node";
import type { Inputs } from "../../../datasets/dataset.ts";
import { neededFor, readsOf } from "../../onnx/graph.ts";
import { TYPES } from "../../onnx/proto.ts";
import { Rewrite } from "../../onnx/rewrite.ts";
import type { OnnxFile } from "./file.ts";
import { runOnce } from "./session.ts";

/** What one run showed of a tensor. */
export interface Seen {
  dims: number[];
  type: number;
  /** Its first values: all of them, for a shape or a list of axes. */
  values: number[];
}
export type Probe = Map<string, Seen>;

const KEPT_VALUES = 16;
const NO_TENSOR = /^(SplitToSequence|Sequence(Construct|Empty|Erase|Insert|Map)|Optional)$/;

function numbers({ data }: Tensor): number[] {
  return Array.from(data as ArrayLike<number>, Number);
}

/** Runs a graph to learn the shape and type of each tensor on the way to its output, as few exports declare them. */
export async function probe(file: OnnxFile, output: string, inputs: Inputs): Promise<Probe> {
  const nodes = neededFor(file.graph.node, [output]);
  const seen: Probe = new Map();
  for (const { name, dims, dataType } of file.graph.initializer) {
    if (dataType !== TYPES.int64 && dataType !== TYPES.bool) {
      seen.set(name, { dims: dims.map(Number), type: dataType, values: [] });
    }
  }
  const sequences = new Set(nodes.filter(({ opType }) => NO_TENSOR.test(opType)).flatMap((node) => node.output));
  const names = [...new Set([...nodes.flatMap(readsOf), output])].filter((n) => !seen.has(n) && !sequences.has(n));

  const rewrite = new Rewrite();
  const [flat, ...bounds] = [-1, 0, KEPT_VALUES].map((value) => rewrite.ints([value]));
  const start = (tensor: string): string =>
    file.opset < 10
      ? rewrite.add("Slice", [tensor], { starts: [0], ends: [KEPT_VALUES] })
      : rewrite.add("Slice", [tensor, ...bounds]);
  const outputs = names.flatMap((name) => [rewrite.add("Shape", [name]), start(rewrite.add("Reshape", [name, flat]))]);
  const results = await runOnce(file, { rewrite, outputs }, inputs);
  names.forEach((name, index) => {
    const [shape, first] = results.slice(2 * index, 2 * index + 2);
    seen.set(name, { dims: numbers(shape), type: TYPES[first.type as keyof typeof TYPES], values: numbers(first) });
  });
  return seen;
}
