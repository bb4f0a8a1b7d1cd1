import type { Task } from "../datasets/dataset.ts";
import { logOdds } from "../math/log-odds.ts";
import type { CheckpointScore } from "./model.ts";

type Outputs = Float32Array | Float64Array;

/** Cross-entropy and accuracy, or the mean squared error and R². */
export interface Score {
  loss: number | null;
  metric: number | null;
}

export const UNSCORED: Score = { loss: null, metric: null };

/** The first of the likeliest classes. One logit alone is the log-odds of class 1. */
export function predictedClass(logits: Outputs): number {
  if (logits.length === 1) return Number(logits[0] > 0);
  let best = 0;
  for (let index = 1; index < logits.length; index++) if (logits[index] > logits[best]) best = index;
  return best;
}

export function meanOf(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function varianceOf(values: number[]): number {
  const mean = meanOf(values);
  return meanOf(values.map((value) => (value - mean) ** 2));
}

function classification(outputs: Outputs, labels: number[]): Score {
  const width = outputs.length / labels.length;
  const logitsAt = (row: number): Outputs => outputs.subarray(row * width, (row + 1) * width);
  const losses = labels.map((label, row) => {
    const [odds] = logOdds(logitsAt(row), 1, label);
    return Math.max(-odds, 0) + Math.log1p(Math.exp(-Math.abs(odds)));
  });
  const correct = labels.filter((label, row) => predictedClass(logitsAt(row)) === label);
  return { loss: meanOf(losses), metric: correct.length / labels.length };
}

function regression(outputs: Outputs, targets: number[]): Score {
  const variance = varianceOf(targets);
  const loss = meanOf(targets.map((target, row) => (outputs[row] - target) ** 2));
  return { loss, metric: variance > 0 ? 1 - loss / variance : null };
}

export function scoreOf({ kind }: Task, outputs: Outputs, targets: number[]): Score {
  if (targets.length === 0) return UNSCORED;
  return (kind === "classification" ? classification : regression)(outputs, targets);
}

export function checkpointScore(epoch: number, train: Score = UNSCORED, test: Score = UNSCORED): CheckpointScore {
  return { epoch, trainLoss: train.loss, testLoss: test.loss, trainMetric: train.metric, testMetric: test.metric };
}
