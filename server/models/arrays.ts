import type { Inputs, NdArray } from "../datasets/dataset.ts";

export function formatShape(shape: readonly number[]): string {
  return shape.map((length) => (length < 0 ? "any" : length)).join("×") || "scalar";
}

export function mapInputs(inputs: Inputs, change: (array: NdArray) => NdArray): Inputs {
  return Object.fromEntries(Object.entries(inputs).map(([name, array]) => [name, change(array)]));
}

/** Rows `start` to `end − 1` of a batch. Past its end, the last row is repeated. */
export function rowsOf({ shape, values }: NdArray, start: number, end: number): NdArray {
  const width = values.length / shape[0];
  if (end <= shape[0])
    return { shape: shape.with(0, end - start), values: values.subarray(start * width, end * width) };
  const padded = new (values instanceof Int32Array ? Int32Array : Float32Array)((end - start) * width);
  padded.set(values.subarray(start * width));
  for (let row = shape[0]; row < end; row++) padded.set(values.subarray(-width), (row - start) * width);
  return { shape: shape.with(0, end - start), values: padded };
}

/** A batch that holds one sample several times. */
export function copiesOf(sample: Inputs, copies: number): Inputs {
  return mapInputs(sample, ({ shape, values }) => rowsOf({ shape: [1, ...shape], values }, 0, copies));
}

export function firstSample(batch: Inputs): Inputs {
  return mapInputs(batch, (array) => ({ shape: array.shape.slice(1), values: rowsOf(array, 0, 1).values }));
}

/** Whether two results differ by no more than rounding in float32 explains. */
export function agree(a: Float32Array, b: Float32Array): boolean {
  const tolerance = 1e-4 * a.reduce((top, value) => (Number.isFinite(value) ? Math.max(top, Math.abs(value)) : top), 0);
  return a.length === b.length && a.every((value, at) => value === b[at] || Math.abs(value - b[at]) <= tolerance);
}
