import { intOf, intsOf } from "../../onnx/graph.ts";
import type { Node } from "../../onnx/proto.ts";
import { FILTER, INPUT, OUTPUT, overTiles, PRODUCTS } from "../../onnx/winograd-matrices.ts";
import type { Stack } from "./stack.ts";

/** It moves more memory than a plain convolution, so it must save at least this share of the arithmetic. */
const SAVING = 0.4;

function isPlain3x3(node: Node, stack: Stack): boolean {
  const ones = (name: string, fallback: number[]): boolean => (intsOf(node, name) ?? fallback).every((n) => n === 1);
  const [, weights, bias] = node.input;
  const kernel = stack.dims(weights).slice(2).join();
  const dense = (intOf(node, "group") ?? 1) === 1 && ones("strides", []) && ones("dilations", []);
  return kernel === "3,3" && dense && ones("pads", [0]) && !stack.has(weights) && !stack.has(bias);
}

/** A 3×3 convolution of many channels on a small map, as three matrix products. Returns false where that does not pay. */
export function winograd(node: Node, stack: Stack): boolean {
  if (node.opType !== "Conv" || node.domain || !isPlain3x3(node, stack)) return false;
  const [x, weights, bias] = node.input;
  const [[outputs, inputs], map] = [stack.dims(weights), stack.dims(x).slice(2)];
  const tiles = map.map((length) => Math.ceil(length / 2));
  const [points, area] = [PRODUCTS * tiles[0] * tiles[1], map[0] * map[1]];
  const cost = points * (inputs * outputs + area * (inputs + outputs));
  if (cost > (1 - SAVING) * 9 * area * inputs * outputs) return false;

  const { rewrite } = stack;
  const taps = rewrite.reshape(rewrite.permute(weights, [outputs, inputs, 9], [2, 1, 0]), [9, -1]);
  const filters = rewrite.add("MatMul", [rewrite.floats(overTiles(FILTER, [3, 3], [1, 1], 0), [PRODUCTS, 9]), taps]);
  const [into, back] = [overTiles(INPUT, map, tiles, 1), overTiles(OUTPUT, map, tiles, 0)].map((values) =>
    rewrite.floats(values, [points, area]),
  );
  const zero = rewrite.floats([0], []);
  const tiled = rewrite.add("Gemm", [into, rewrite.reshape(stack.operand(x), [-1, area]), zero], { transB: 1 });
  const products = rewrite.add("MatMul", [
    rewrite.reshape(tiled, [PRODUCTS, -1, inputs]),
    rewrite.reshape(filters, [PRODUCTS, inputs, outputs]),
  ]);
  const summed = rewrite.add("Gemm", [rewrite.reshape(products, [points, -1]), back, zero], { transA: 1 });
  const maps = rewrite.reshape(summed, [-1, outputs * area]);
  const offsets = bias && rewrite.add("Expand", [rewrite.reshape(bias, [outputs, 1]), rewrite.ints([outputs, area])]);
  stack.set(node.output[0], offsets ? rewrite.add("Add", [maps, rewrite.reshape(offsets, [-1])]) : maps);
  return true;
}
