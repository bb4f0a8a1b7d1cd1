import { scoped } from "../../math/matrices.ts";
import type { Table } from "./table.ts";

/** The step of training that may follow a batch. It takes each row's gradient of its own loss. Steps count from 1. */
export type Learn = (gradient: Float32Array, rate: number, step: number) => void;

/** One network of a model that is a sum of networks. */
export interface Term {
  /** Adds to `sums` its outputs for some rows of `x`. It leaves its matrices to the caller's scope. */
  addOutputs(sums: Float32Array, x: Float32Array, rows: Int32Array): Learn;
}

/** Larger batches fall out of the processor's cache. */
const PREDICTED_ROWS = 240;

/** The sum of the terms' outputs for any number of rows, on top of `offsets`. */
export function predict(terms: Term[], table: Table, x: Float32Array, offsets?: Float32Array): Float32Array {
  const [count, { outputs }] = [x.length / table.width, table.objective];
  const sums = offsets?.slice() ?? new Float32Array(count * outputs);
  const batch = new Int32Array(PREDICTED_ROWS).map((_, row) => row);
  for (let start = 0; start < count; start += PREDICTED_ROWS) {
    const [rest, rows] = [x.subarray(start * table.width), batch.subarray(0, count - start)];
    for (const term of terms) scoped(() => term.addOutputs(sums.subarray(start * outputs), rest, rows));
  }
  return sums;
}
