import { addScaled, dot } from "./vectors.ts";

function standardise(values: Float32Array): Float32Array {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const centred = values.map((value) => value - mean);
  const deviation = Math.sqrt(dot(centred, centred) / values.length) || 1;
  return centred.map((value) => value / deviation);
}

/**
 * A few rows on which each measure, a list of values by row, has nearly the mean that it has on all. Each row is the
 * one that best cancels those before it.
 */
export function balancedRows(measures: Float32Array[], count: number): Int32Array {
  const scores = measures.map(standardise);
  const left = Array.from(scores[0], (_, row) => ({ row, values: Float32Array.from(scores, (score) => score[row]) }));
  const excess = new Float64Array(scores.length);
  return new Int32Array(count).map(() => {
    // The nearest to cancelling, not the most opposed, which would take only outliers.
    const goal = -dot(excess, excess);
    const misses = left.map(({ values }) => Math.abs(dot(values, excess) - goal));
    const [{ row, values }] = left.splice(misses.indexOf(Math.min(...misses)), 1);
    addScaled(excess, 1, values);
    return row;
  });
}
