import type { Dataset, Sample } from "../../datasets/dataset.ts";
import { Matrix, rowProduct, scoped } from "../../math/matrices.ts";
import type { PrincipalComponents } from "../../math/pca.ts";
import type { Model } from "../../models/model.ts";
import { unitShifts } from "../masks.ts";

/** One sample's components at one checkpoint. */
export interface Subject {
  model: Model;
  dataset: Dataset;
  sample: Sample;
  epoch: number;
  layer: string;
  basis: PrincipalComponents;
  seed: number;
}

/** Whether a unit is at its baseline in a masked copy of the sample. */
type Absence = (copy: number, unit: number) => boolean;

const MAX_FEATURE_VALUES = 2 ** 22;
/** A model's work to build a copy grows with the units that vary in a call, so wide inputs go in short runs. */
const SHORT_RUN = 64;

/** Rows as wide as `origin`, less it. */
function matrixOf(values: Float32Array, origin: Float32Array): Matrix {
  const matrix = new Matrix(values.length / origin.length, origin.length);
  const { rows, columns, stride, values: entries } = matrix;
  for (let row = 0; row < rows; row++) {
    for (let at = 0; at < columns; at++) entries[row * stride + at] = values[row * columns + at] - origin[at];
  }
  return matrix;
}

/** For each component, `sᵢ = qᵢᵀ(f − f̄)` of every row of features. */
function scoresOf({ mean, directions, rank }: PrincipalComponents, features: Float32Array): Float32Array[] {
  return scoped(() => {
    const scores = rowProduct(matrixOf(directions, new Float32Array(mean.length)), matrixOf(features, mean));
    const { values, stride, columns } = scores;
    return Array.from({ length: rank }, (_, player) => values.slice(player * stride, player * stride + columns));
  });
}

/** PCA's signs are arbitrary, so a map shows what makes `|sᵢ|` grow: it is multiplied by these. */
export function signsOf(basis: PrincipalComponents, feature: Float32Array): number[] {
  return scoresOf(basis, feature).map(([score]) => Math.sign(score));
}

/** For each component, the scores of `count` masked copies of the sample. */
export async function maskedScores(subject: Subject, count: number, isAbsent: Absence): Promise<Float64Array[]> {
  const { model, sample, epoch, layer, basis } = subject;
  const { inputs, units } = sample;
  const origin = await model.feature(epoch, inputs, model.entry);
  const baseline = await model.baseline(epoch, inputs);
  const scores = Array.from({ length: basis.rank }, () => new Float64Array(count));
  const run = Math.min(Math.ceil(MAX_FEATURE_VALUES / basis.mean.length), units.length > SHORT_RUN ? SHORT_RUN : count);
  for (let start = 0; start < count; start += run) {
    const end = Math.min(start + run, count);
    const varying: number[] = [];
    const alwaysAbsent: number[] = [];
    for (const [unit, { entries }] of units.entries()) {
      const atStart = isAbsent(start, unit);
      let copy = start + 1;
      while (copy < end && isAbsent(copy, unit) === atStart) copy++;
      if (copy < end) varying.push(unit);
      else if (atStart) for (const entry of entries) alwaysAbsent.push(entry);
    }
    const players = [...varying.map((unit) => units[unit]), { name: "", entries: Int32Array.from(alwaysAbsent) }];
    const weights = new Float32Array((end - start) * players.length).fill(1);
    for (let copy = start, row = 0; copy < end; copy++, row += players.length) {
      for (let at = 0; at < varying.length; at++) weights[row + at] = Number(isAbsent(copy, varying[at]));
    }
    const shifts = unitShifts(players, sample, origin, baseline);
    const batch = { inputs, layer: model.entry, origin, shifts, weights, count: end - start };
    const found = scoresOf(basis, await model.features(epoch, batch, layer));
    for (const [player, values] of found.entries()) scores[player].set(values, start);
  }
  return scores;
}
