import { valueCount } from "../../../datasets/values.ts";
import { measures, nodesAfter } from "../../onnx/graph.ts";
import type { Node } from "../../onnx/proto.ts";
import type { Rewrite } from "../../onnx/rewrite.ts";
import type { Probe, Seen } from "./probe.ts";
import { RULES } from "./rules.ts";
import type { Stack } from "./stack.ts";
import { winograd } from "./winograd.ts";

/**
 * "together" applies each node that has a rule to all runs at once, and "tiled" also spends time on preparing quicker
 * convolutions. "apart" does one run after another.
 */
export type Manner = "tiled" | "together" | "apart";

/** Puts the shapes that were seen in place of the nodes that measure them, as a stack has another shape. */
export function fixShapes(nodes: Node[], seen: Probe, rewrite: Rewrite): void {
  for (const { output } of nodes.filter(measures)) {
    const { values, dims } = seen.get(output[0]) as Seen;
    rewrite.ints(values, dims, output[0]);
  }
}

export function applyTogether(nodes: Node[], stack: Stack, manner: Manner = "together"): void {
  for (const node of nodes) {
    if (manner === "tiled" && winograd(node, stack)) continue;
    const rule = node.domain ? undefined : RULES.get(node.opType);
    const results = node.output.filter((name) => stack.isRead(name));
    if (!rule?.(node, stack)) stack.oneByOne([node], results);
  }
}

export function applyApart(nodes: Node[], sources: string[], target: string, stack: Stack): void {
  const dependent = nodesAfter(nodes, sources, () => false);
  if (dependent.length > 0) stack.oneByOne(dependent, [target]);
}

/** The number of values in the widest tensor of one run. */
export function widestAfter(nodes: Node[], sources: string[], seen: Probe): number {
  const tensors = [...sources, ...nodesAfter(nodes, sources).flatMap(({ output }) => output)];
  return tensors.reduce((widest, name) => Math.max(widest, valueCount(seen.get(name)?.dims ?? [])), 1);
}
