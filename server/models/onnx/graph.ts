import type { Graph, Node, Value } from "./proto.ts";

export function subgraphsOf(node: Node): Graph[] {
  return node.attribute.flatMap(({ g }) => g ?? []);
}

/** A node's operands, with the tensors that its branches or its loop take from outside. */
export function readsOf(node: Node): string[] {
  const captured = subgraphsOf(node).flatMap((graph) => {
    const own = new Set([...graph.input, ...graph.initializer].map(({ name }) => name));
    for (const inner of graph.node) for (const name of inner.output) own.add(name);
    return [...graph.node.flatMap(readsOf), ...graph.output.map(({ name }) => name)].filter((name) => !own.has(name));
  });
  return [...node.input, ...captured].filter(Boolean);
}

export function measures(node: Node): boolean {
  return node.opType === "Shape" || node.opType === "Size";
}

/** The sources, and every tensor that their values reach. By default, a tensor's shape is not its value. */
export function reachedFrom(nodes: Node[], sources: string[], stops = measures): Set<string> {
  const reached = new Set(sources);
  for (const node of nodes) {
    if (stops(node) || !readsOf(node).some((name) => reached.has(name))) continue;
    for (const name of node.output) if (name) reached.add(name);
  }
  return reached;
}

/** The nodes that compute from the sources' values. */
export function nodesAfter(nodes: Node[], sources: string[], stops = measures): Node[] {
  const reached = reachedFrom(nodes, sources, stops);
  return nodes.filter((node) => !stops(node) && readsOf(node).some((name) => reached.has(name)));
}

/** The nodes that it takes to compute the targets, in order. */
export function neededFor(nodes: Node[], targets: string[]): Node[] {
  const wanted = new Set(targets);
  const needed = nodes.toReversed().filter((node) => {
    if (!node.output.some((name) => wanted.has(name))) return false;
    for (const name of readsOf(node)) wanted.add(name);
    return true;
  });
  return needed.reverse();
}

/** For each operator, the operands whose values decide the shape of its result. */
const SHAPING_OPERANDS = new Map(
  Object.entries({
    Compress: [1],
    ConstantOfShape: [0],
    Expand: [1],
    If: [0],
    Loop: [0, 1],
    NonMaxSuppression: [0, 1],
    NonZero: [0],
    Pad: [1],
    Range: [0, 1, 2],
    Reshape: [1],
    Resize: [2, 3],
    Slice: [1, 2, 4],
    Split: [1],
    Tile: [1],
    TopK: [1],
    Unique: [0],
  }),
);

export function shapingOperands({ opType, input }: Node): string[] {
  return SHAPING_OPERANDS.get(opType)?.map((at) => input[at]) ?? [];
}

/** Whether the values of the sources can change some tensor's shape. */
export function shapesFollow(nodes: Node[], sources: string[]): boolean {
  const reached = reachedFrom(nodes, sources);
  return nodes.flatMap(shapingOperands).some((name) => reached.has(name));
}

export function producerOf(nodes: Node[], tensor: string): Node | undefined {
  return nodes.find(({ output }) => output.includes(tensor));
}

export function intOf(node: Node, name: string): number | undefined {
  const attribute = node.attribute.find((each) => each.name === name);
  return attribute && Number(attribute.i);
}

export function intsOf(node: Node, name: string): number[] | undefined {
  return node.attribute.find((each) => each.name === name)?.ints?.map(Number);
}

/** The declared lengths of a value's axes, with -1 for a free one. */
export function dimsOf({ type }: Value): number[] {
  return (type?.tensor?.shape?.dim ?? []).map(({ value }) => (Number(value) > 0 ? Number(value) : -1));
}

export function declare(name: string, elemType: number, dims: readonly number[]): Value {
  return { name, type: { tensor: { elemType, shape: { dim: dims.map((value) => (value < 0 ? {} : { value })) } } } };
}
