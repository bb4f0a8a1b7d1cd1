import type { Dataset } from "../../datasets/dataset.ts";
import { meanOf, type Score, scoreOf, varianceOf } from "../scores.ts";

/** A network's output times `scale`, plus `mean`, is in the target's own units. */
export interface TargetScale {
  mean: number;
  scale: number;
}

/** What a network is trained to do: to tell the classes, or to give the standardised target. */
export interface Objective {
  outputs: number;
  target: TargetScale;
  /** The classes of some rows, or their standardised targets. */
  truthOf(rows: Int32Array): number[];
  score(outputs: Float32Array, rows: Int32Array): Score;
}

function scaleOf({ task, targets, train }: Dataset): TargetScale {
  if (task.kind === "classification") return { mean: 0, scale: 1 };
  const values = Array.from(train, (row) => targets[row]);
  return { mean: meanOf(values), scale: Math.sqrt(varianceOf(values)) || 1 };
}

export function objectiveOf(dataset: Dataset): Objective {
  const { task, targets } = dataset;
  const target = scaleOf(dataset);
  const truthOf = (rows: Int32Array): number[] =>
    Array.from(rows, (row) => (targets[row] - target.mean) / target.scale);
  return {
    outputs: task.kind === "classification" ? task.classes.length : 1,
    target,
    truthOf,
    score: (outputs, rows) => scoreOf(task, outputs, truthOf(rows)),
  };
}
