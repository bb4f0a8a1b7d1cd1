import type { Dataset, Inputs } from "../../datasets/dataset.ts";
import type { Model } from "../../models/model.ts";
import { predictedClass } from "../../models/scores.ts";

export function epochsOf(model: Model): number[] {
  return model.checkpoints.map(({ epoch }) => epoch);
}

export function lastEpoch(model: Model): number {
  return model.checkpoints[model.checkpoints.length - 1].epoch;
}

/** What the last checkpoint says of each of a batch of inputs, as `Dataset.targets` would hold it. */
export async function predictions(model: Model, { task }: Dataset, inputs: Inputs): Promise<number[]> {
  const outputs = await model.predict(lastEpoch(model), inputs);
  if (task.kind === "regression") return Array.from(outputs);
  const [count] = Object.values(inputs)[0].shape;
  const width = outputs.length / count;
  return Array.from({ length: count }, (_, row) => predictedClass(outputs.subarray(row * width, (row + 1) * width)));
}

/** The test accuracy of the commonest training class, or the test R² of the training mean. */
export function trivialMetric({ task, targets, train, test }: Dataset): number | null {
  if (test.length === 0) return null;
  const mean = (rows: Int32Array, of: (target: number) => number): number =>
    rows.reduce((sum, row) => sum + of(targets[row]), 0) / rows.length;
  if (task.kind === "regression") {
    const error = (guess: number): number => mean(test, (target) => (target - guess) ** 2);
    const best = error(mean(test, Number));
    return best > 0 ? 1 - error(mean(train, Number)) / best : null;
  }
  const counts = task.classes.map(() => 0);
  for (const row of train) counts[targets[row]]++;
  const commonest = counts.indexOf(Math.max(...counts));
  return mean(test, (target) => Number(target === commonest));
}
