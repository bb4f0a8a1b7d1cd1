import type { Draft } from "../../../schema/folder.ts";
import type { Dataset, Sample } from "../../datasets/dataset.ts";
import type { PrincipalComponents } from "../../math/pca.ts";
import { copiesOf } from "../../models/arrays.ts";
import type { Model } from "../../models/model.ts";
import { predictions } from "./predictions.ts";
import type { GameSettings } from "./settings.ts";

/** What every step of a trace works with. */
export interface Setup {
  model: Model;
  dataset: Dataset;
  settings: GameSettings;
  /** Where features are kept for later runs. */
  cache?: Draft;
}

/** A sample under analysis. */
export interface Subject {
  id: number;
  /** Absent for an input that was not in the data. */
  row?: number;
  sample: Sample;
  prediction: number;
  /** Absent for a regression. */
  explainedClass?: number;
}

/** Equal ids mean the same players. `units` index the sample's own. */
export type Players = { id: string; names: string[] } & ({ basis: PrincipalComponents } | { units: number[] });

/** The subject of a row of the data, or of a new input, for which the predicted class stands in for the true one. */
export async function subjectOf({ model, dataset, settings }: Setup, source: number | Sample): Promise<Subject> {
  const row = typeof source === "number" ? source : undefined;
  const sample = typeof source === "number" ? dataset.sample(source) : source;
  const [prediction] = await predictions(model, dataset, copiesOf(sample.inputs, 1));
  const label = row === undefined ? prediction : dataset.targets[row];
  const explainedClass = dataset.task.kind === "regression" ? undefined : (settings.explainedClass ?? label);
  return { id: row === undefined ? -1 : dataset.ids[row], row, sample, prediction, explainedClass };
}

export async function subjectsOf(setup: Setup, rows: number[]): Promise<Subject[]> {
  const subjects: Subject[] = [];
  for (const row of rows) subjects.push(await subjectOf(setup, row));
  return subjects;
}
