import type * as tf from "@tensorflow/tfjs-core";
import type { Kernels } from "../kernels.ts";
import { expressionOf, tensorOf } from "./backend.ts";
import { reshape, resultsOf } from "./expression.ts";

/** As ONNX's loop, whose graph is the same for sentences of any length. */
export const recur: Kernels["recur"] = ({ steps, sequences, initial, backwards, advance }) => {
  const carried = Object.keys(initial);
  const partShapes = sequences.map(({ shape }) => shape.with(0, shape[0] / steps));
  const shapes = [...carried.map((name) => initial[name].shape), ...partShapes];
  const given = shapes.map(({ length }) => ({ rank: length }));
  const tensors = given.map((part, index) => tensorOf(part, shapes[index]));
  const previous = Object.fromEntries(carried.map((name, index) => [name, tensors[index]]));
  const cell = advance(tensors.slice(carried.length), previous);

  const stacked = sequences.map((rows, index) => reshape(expressionOf(rows), [steps, ...partShapes[index]]));
  const operands = [...carried.map((name) => expressionOf(initial[name])), ...stacked];
  const direction = Number(backwards ?? false);
  const attributes = { num_scan_inputs: sequences.length, scan_input_directions: sequences.map(() => direction) };
  const [{ of: loop }] = resultsOf("Scan", operands, attributes, carried.length);
  const body = { given, outputs: carried.map((name) => expressionOf(cell[name])) };
  loop.body = body;
  // The loop keeps only what is asked for.
  return (name): tf.Tensor => {
    loop.results = body.outputs.push(expressionOf(cell[name]));
    loop.attributes.scan_output_directions = new Array(loop.results - carried.length).fill(direction);
    const shape = cell[name].shape.with(0, steps * cell[name].shape[0]);
    return tensorOf(reshape({ of: loop, index: loop.results - 1 }, shape), shape);
  };
};
