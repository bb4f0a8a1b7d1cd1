import { declare, nodesAfter } from "../../onnx/graph.ts";
import { type Graph, TYPES, type Value } from "../../onnx/proto.ts";
import { nodeOf } from "../../onnx/rewrite.ts";
import type { Data, Expression, Operation } from "./expression.ts";

/** A graph that computes some expressions. Every length is left free, so that it serves batches of any size. */
export interface Program {
  graph: Graph;
  /** In the order of the graph's inputs. */
  feeds: Data[];
  constants: Data[];
  /** Equal for programs that differ only in their feeds and constants. */
  key: string;
}

function typeOf({ values }: Data): number {
  return values instanceof Float32Array ? TYPES.float32 : values instanceof Int32Array ? TYPES.int32 : TYPES.int64;
}

function declareFree(name: string, type: number, rank: number): Value {
  return declare(name, type, new Array(rank).fill(-1));
}

export function programOf(outputs: Expression[]): Program {
  const graph: Graph = { name: "interplay", node: [], initializer: [], input: [], output: [] };
  const [feeds, constants]: Data[][] = [[], []];
  const lines: string[] = [];
  const names = new Map<Expression | Operation, string>();

  function addData(name: string, data: Data): void {
    const [{ values, shape, constant }, dataType] = [data, typeOf(data)];
    lines.push(`${constant ? "constant" : "input"} ${dataType} ${dataType === TYPES.int64 ? shape : shape.length}`);
    (constant ? constants : feeds).push(data);
    if (constant) {
      const rawData = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
      graph.initializer.push({ name, dims: shape, dataType, rawData });
    } else {
      // The length of a shape is the rank of a tensor, which the optimiser needs.
      graph.input.push(
        dataType === TYPES.int64 ? declare(name, dataType, shape) : declareFree(name, dataType, shape.length),
      );
    }
  }

  /** Moves what depends on a round out of the main graph. The rest is computed once, and read from within. */
  function bodyOf(name: string, { given, outputs }: NonNullable<Operation["body"]>): Graph {
    const input = given.map((part) => declareFree(nameOf(part), TYPES.float32, part.rank));
    const copies = outputs.map((x, index) => nodeOf("Identity", [nameOf(x)], [`${name}:${index}`]));
    const inner = nodesAfter(graph.node, given.map(nameOf));
    graph.node = graph.node.filter((node) => !inner.includes(node));
    lines.push(`body ${given.map(nameOf)} ${outputs.map(nameOf)}`);
    return {
      name,
      node: [...inner, ...copies],
      initializer: [],
      input,
      output: copies.map(({ output }) => ({ name: output[0] })),
    };
  }

  function addOperation(name: string, { op, operands, attributes, results, body }: Operation): void {
    const input = operands.map(nameOf);
    const output = Array.from({ length: results }, (_, index) => `${name}.${index}`);
    const node = nodeOf(op, input, output, body ? { ...attributes, body: bodyOf(name, body) } : attributes);
    graph.node.push(node);
    lines.push(`${output} = ${op} ${input} ${JSON.stringify(attributes)}`);
  }

  function nameOf(x: Expression): string {
    const part = "of" in x ? x.of : x;
    let name = names.get(part);
    if (name === undefined) {
      name = String(names.size);
      names.set(part, name);
      if ("op" in part) addOperation(name, part);
      if ("values" in part) addData(name, part);
    }
    return "of" in x ? `${name}.${x.index}` : name;
  }

  const results = outputs.map(nameOf);
  graph.output = results.map((name) => ({ name }));
  return { graph, feeds, constants, key: [...lines, ...results].join("\n") };
}
