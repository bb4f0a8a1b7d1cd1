import { type Attribute, type Graph, type Node, type Tensor, TYPES } from "./proto.ts";

export type Attributes = Record<string, number | { float: number } | string | number[] | Graph>;

const [FLOAT, INT, STRING, GRAPH, INTS] = [1, 2, 3, 5, 7];

function toAttribute([name, value]: [string, Attributes[string]]): Attribute {
  if (typeof value === "number") return { name, type: INT, i: value };
  if (typeof value === "string") return { name, type: STRING, s: Buffer.from(value) };
  if ("float" in value) return { name, type: FLOAT, f: value.float };
  return Array.isArray(value) ? { name, type: INTS, ints: value } : { name, type: GRAPH, g: value };
}

export function nodeOf(opType: string, input: string[], output: string[], attributes: Attributes = {}): Node {
  return { opType, input, output, attribute: Object.entries(attributes).map(toAttribute) };
}

/** Nodes and constants to add to a checkpoint's graph. Each method returns the names of the tensors that it makes. */
export class Rewrite {
  readonly nodes: Node[] = [];
  readonly constants: Tensor[] = [];
  #named = 0;

  #name(): string {
    return `interplay:${this.#named++}`;
  }

  /** A constant. One that is given the name of a checkpoint's tensor takes its place. */
  ints(values: number[], dims: number[] = [values.length], name: string = this.#name()): string {
    this.constants.push({ name, dims, dataType: TYPES.int64, int64Data: values });
    return name;
  }

  floats(values: number[], dims: number[]): string {
    const name = this.#name();
    this.constants.push({
      name,
      dims,
      dataType: TYPES.float32,
      rawData: new Uint8Array(Float32Array.from(values).buffer),
    });
    return name;
  }

  add(opType: string, input: string[], attributes?: Attributes): string {
    return this.copy(nodeOf(opType, [], ["result"]), input, attributes)[0];
  }

  /** The same operation on other operands, with some attributes changed. */
  copy(node: Node, input: string[], changes: Attributes = {}): string[] {
    const output = node.output.map((name) => name && this.#name());
    const kept = node.attribute.filter(({ name }) => !Object.hasOwn(changes, name));
    const attribute = [...kept, ...Object.entries(changes).map(toAttribute)];
    this.nodes.push({ ...node, name: "", input, output, attribute });
    return output;
  }

  reshape(tensor: string, dims: readonly number[]): string {
    return this.add("Reshape", [tensor, this.ints([...dims])]);
  }

  /** Transposes a tensor that is read as having the given axes. */
  permute(tensor: string, dims: readonly number[], perm: number[]): string {
    return this.add("Transpose", [this.reshape(tensor, dims)], { perm });
  }
}
