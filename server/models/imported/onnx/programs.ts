import { valueCount } from "../../../datasets/values.ts";
import { declare, neededFor, nodesAfter, readsOf } from "../../onnx/graph.ts";
import { type Node, TYPES } from "../../onnx/proto.ts";
import { Rewrite } from "../../onnx/rewrite.ts";
import { affineNodes } from "./affine.ts";
import type { OnnxFile } from "./file.ts";
import type { Probe } from "./probe.ts";
import type { Program } from "./session.ts";
import { Stack } from "./stack.ts";
import { applyApart, applyTogether, fixShapes, type Manner } from "./vectorise.ts";

/** The origin, then the origin plus each shift. */
export const POINTS = "interplay:points";
/** A row for each mask and a column for each point. The origin's column counts for nothing. */
export const WEIGHTS = "interplay:weights";

export function stackedInput(name: string): string {
  return `interplay:stacked:${name}`;
}

/** A tensor, and the number of blocks that its slots lie in. */
export interface Place {
  tensor: string;
  blocks: number;
}

type Draft = Omit<Program, "use">;

/** A row for each mask from a row for each point, as one matrix product. */
function combinations(rewrite: Rewrite, points: string): string {
  const origin = rewrite.add("Gather", [points, rewrite.ints([0], [])]);
  return rewrite.add("Gemm", [WEIGHTS, rewrite.add("Sub", [points, origin]), origin]);
}

/** Sends the points through the affine nodes and combines them beyond. Returns the nodes that remain. */
function combineLate(following: Node[], cut: string, target: string, points: Stack, masks: Stack): Node[] {
  const affine = affineNodes(following, cut);
  applyTogether(affine, points);
  const remaining = following.filter((node) => !affine.includes(node));
  for (const tensor of new Set([...remaining.flatMap(readsOf), target])) {
    if (!points.has(tensor)) continue;
    const rows = points.rewrite.reshape(points.operand(tensor), [-1, valueCount(points.dims(tensor))]);
    masks.set(tensor, combinations(points.rewrite, rows));
  }
  return remaining;
}

/** From points and weights at one tensor to the masked values of another, a row for each mask. */
export function maskedProgram(file: OnnxFile, seen: Probe, from: Place, to: Place, manner: Manner): Draft {
  const { group } = file;
  const nodes = neededFor(file.graph.node, [to.tensor]);
  const rewrite = new Rewrite();
  const masks = new Stack(rewrite, seen, WEIGHTS, group);
  const widthAt = ({ tensor }: Place): number => valueCount(masks.dims(tensor)) / group;
  let following = nodesAfter(nodes, [from.tensor]);
  if (group === 1 && manner !== "apart") {
    const points = new Stack(rewrite, seen, POINTS, 1);
    points.set(from.tensor, POINTS);
    following = combineLate(following, from.tensor, to.tensor, points, masks);
  } else {
    const rows = combinations(rewrite, POINTS);
    masks.set(from.tensor, rewrite.permute(rows, [-1, group, from.blocks, widthAt(from) / from.blocks], [0, 2, 1, 3]));
  }
  if (manner !== "apart") {
    fixShapes(nodes, seen, rewrite);
    applyTogether(following, masks, manner);
  } else applyApart(nodes, [from.tensor], to.tensor, masks);
  const dims = [-1, to.blocks, group, widthAt(to) / to.blocks];
  return {
    rewrite,
    inputs: [declare(POINTS, TYPES.float32, [-1, widthAt(from)]), declare(WEIGHTS, TYPES.float32, [-1, -1])],
    outputs: [rewrite.permute(masks.repeated(to.tensor), dims, [0, 2, 1, 3])],
  };
}

/** From a batch of whole inputs, of any multiple of the exported size, to a tensor whose batch leads. */
export function batchProgram(file: OnnxFile, seen: Probe, target: string, manner: Manner): Draft {
  const nodes = neededFor(file.graph.node, [target]);
  const sources = file.graph.input.map(({ name }) => name).filter((name) => seen.has(name));
  const rewrite = new Rewrite();
  const stack = new Stack(rewrite, seen, stackedInput(sources[0]), file.group);
  for (const name of sources) stack.set(name, stackedInput(name));
  if (manner !== "apart") {
    fixShapes(nodes, seen, rewrite);
    applyTogether(nodesAfter(nodes, sources), stack, manner);
  } else applyApart(nodes, sources, target, stack);
  const inputs = sources.map((name) =>
    declare(stackedInput(name), stack.seen(name).type, stack.dims(name).with(0, -1)),
  );
  return { rewrite, inputs, outputs: [stack.repeated(target)] };
}
