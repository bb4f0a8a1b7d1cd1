import type { DetectSettings } from "../../../schema/options/detect.ts";
import type { NewRow } from "../../../schema/tables/index.ts";
import type { Dataset } from "../../datasets/dataset.ts";
import { Random } from "../../math/random.ts";
import { type Table, tableOf } from "../../models/detect/table.ts";
import { cutOff, fitAdditive, MOST_TRIED, type Trial } from "./cutoff.ts";
import { errorOf, improves } from "./errors.ts";
import { jointEffects } from "./joint-effect.ts";
import { methods } from "./methods.ts";
import { detectionRows, namesOf } from "./rows.ts";

/** Part of a run's id. Raise it with any change that alters results. */
export const DETECT_VERSION = 2;

const PLOTTED_PAIRS = 6;
/** Roughly the share of a repeat's time that training takes. */
const TRAINING_SHARE = 0.7;

export type Detected = { [Name in "detections" | "cutoffs" | "fits" | "joint_effects"]: NewRow<Name>[] };

function cutoffRows(curve: Trial[], { columns }: Table, repeat: number): NewRow<"cutoffs">[] {
  return curve.map((trial, k) => ({
    repeat,
    k,
    validation_error: trial.error.mean,
    standard_error: trial.error.standardError,
    features: namesOf(columns, trial.columns),
    added: trial.added,
  }));
}

/**
 * One repeat: fits a network, ranks its interactions, and finds which of them an additive model lacks. `onProgress`
 * takes the share that is done. The caller's scope frees the networks.
 */
export function detect(
  dataset: Dataset,
  settings: DetectSettings,
  repeat: number,
  onProgress: (share: number) => void,
): Detected {
  const { method, seed } = settings;
  const table = tableOf(dataset, seed);
  const detector = methods[method]({
    table,
    settings,
    random: new Random(seed, method, repeat),
    onProgress: (share) => onProgress(TRAINING_SHARE * share),
  });
  const outputs = detector.predict(table.validation.x);
  const plotted = detector.pairs.slice(0, PLOTTED_PAIRS).map(({ columns }) => columns);
  const joint_effects = repeat === 0 ? jointEffects(dataset, table, detector, plotted) : [];

  const random = new Random(seed, "cutoff", repeat);
  const additive = fitAdditive(table, random);
  const networkError = errorOf(table, outputs).mean;
  const { curve, kept } = cutOff(table, {
    ranked: improves(table, additive.validation, outputs) ? detector.sets : [],
    additive,
    goal: networkError,
    // A network may only fit the main effects better. Even with no cutoff, one set has to show that there is more.
    enough: settings.cutoff ? MOST_TRIED : 1,
    random,
    onProgress: (tried) => onProgress(TRAINING_SHARE + ((1 - TRAINING_SHARE) * tried) / MOST_TRIED),
  });

  const metricOf = (predicted: Float32Array): number | null =>
    table.objective.score(predicted, table.validation.rows).metric;
  const origin = { method, epoch: null, repeat };
  return {
    detections: detectionRows(detector, table.columns, origin, settings.cutoff ? kept : undefined),
    cutoffs: settings.cutoff ? cutoffRows(curve, table, repeat) : [],
    fits: [
      {
        repeat,
        network_error: networkError,
        additive_error: curve[0].error.mean,
        network_metric: metricOf(outputs),
        additive_metric: metricOf(additive.validation),
        interacting: kept.length > 0,
      },
    ],
    joint_effects,
  };
}
