import { declare, readsOf } from "../../onnx/graph.ts";
import type { Node } from "../../onnx/proto.ts";
import { type Attributes, nodeOf, type Rewrite } from "../../onnx/rewrite.ts";
import type { Probe, Seen } from "./probe.ts";

/**
 * Many runs of a graph, done as one. A tensor that differs between the runs is *stacked*: its values follow each other
 * along its first axis, so that [d, …] becomes [runs · d, …]. The others, such as weights and whatever goes round a
 * cut, are computed once. So it does not matter what batch size a graph was exported for, or where it keeps its batch.
 */
export class Stack {
  readonly rewrite: Rewrite;
  readonly #probe: Probe;
  readonly #stacked = new Map<string, string>();
  readonly #runs: string;

  /** `counter` is a tensor with `rows` rows for each run. */
  constructor(rewrite: Rewrite, probe: Probe, counter: string, rows: number) {
    this.rewrite = rewrite;
    this.#probe = probe;
    this.#runs = rewrite.add("Div", [this.lengthOf(counter), rewrite.ints([rows])]);
  }

  /** The length of the first axis, as the graph finds it when it runs. */
  lengthOf(values: string): string {
    return this.rewrite.add("Gather", [this.rewrite.add("Shape", [values]), this.rewrite.ints([0])]);
  }

  isRead(tensor: string): boolean {
    return this.#probe.has(tensor);
  }

  seen(tensor: string): Seen {
    return this.#probe.get(tensor) as Seen;
  }

  dims(tensor: string): number[] {
    return this.seen(tensor).dims;
  }

  has(tensor: string): boolean {
    return this.#stacked.has(tensor);
  }

  /** The tensor's stack if it has one, else the tensor. */
  operand(tensor: string): string {
    return this.#stacked.get(tensor) ?? tensor;
  }

  /** The tensor's stack, made by repeating it if it has none. */
  repeated(tensor: string): string {
    if (this.has(tensor)) return this.operand(tensor);
    const ones = this.rewrite.ints(
      this.dims(tensor)
        .map(() => 1)
        .slice(1),
    );
    return this.rewrite.add("Tile", [tensor, this.rewrite.add("Concat", [this.#runs, ones], { axis: 0 })]);
  }

  /** Takes values of any shape, run after run, as the tensor's stack. */
  set(tensor: string, values: string): void {
    this.#stacked.set(tensor, this.rewrite.reshape(values, [-1, ...this.dims(tensor).slice(1)]));
  }

  /** The stack as [runs, …], with axes of length 1 put in to give each run the rank asked for. */
  apart(tensor: string, rank = 0): string {
    const dims = this.dims(tensor);
    const padding = Array(Math.max(0, rank - dims.length)).fill(1);
    return this.rewrite.reshape(this.repeated(tensor), [-1, ...padding, ...dims]);
  }

  /** For a node that treats the rows of its first axis separately, and so needs no change. */
  keep(node: Node, operands = node.input.map((name) => this.operand(name))): true {
    this.rewrite.copy(node, operands).forEach((stack, index) => {
      if (stack) this.#stacked.set(node.output[index], stack);
    });
    return true;
  }

  /** Applies a node to operands that have the runs as an axis of their own. */
  lift(node: Node, operands: string[], changes?: Attributes): true {
    this.setAll(node.output, this.rewrite.copy(node, operands, changes));
    return true;
  }

  setAll(tensors: string[], values: string[]): void {
    for (const [index, tensor] of tensors.entries()) if (this.isRead(tensor)) this.set(tensor, values[index]);
  }

  /** Does the runs one after another, which is right for any nodes. */
  oneByOne(nodes: Node[], results: string[]): void {
    const sources = [...new Set(nodes.flatMap(readsOf))].filter((name) => this.has(name));
    const [input, output] = [sources, results].map((names) =>
      names.map((name) => declare(name, this.seen(name).type, this.dims(name))),
    );
    const body = { name: "run", node: nodes, initializer: [], input, output };
    const scan = nodeOf("Scan", [], results, { body, num_scan_inputs: sources.length });
    const operands = sources.map((name) => this.apart(name));
    this.setAll(results, this.rewrite.copy(scan, operands));
  }
}
