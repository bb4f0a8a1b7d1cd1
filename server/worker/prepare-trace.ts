import { commandOf } from "../../schema/options/command.ts";
import type { BackendChoice } from "../../schema/options/model.ts";
import { type TraceOptions, traceOptions } from "../../schema/options/trace.ts";
import type { Reporter } from "../../schema/progress.ts";
import type { RunPlan } from "../../schema/runs.ts";
import type { TaskContext, Tasks } from "../../schema/tasks.ts";
import { sharedPlayers } from "../analysis/trace/cast.ts";
import { candidateRows, chooseRows, type RowOptions } from "../analysis/trace/choose-rows.ts";
import { divideRows } from "../analysis/trace/part.ts";
import {
  bytesPerSample,
  chooseEpochs,
  type GameSettings,
  METHOD_VERSION,
  resolveGameSettings,
} from "../analysis/trace/settings.ts";
import type { Dataset } from "../datasets/dataset.ts";
import { loadDataset } from "../datasets/index.ts";
import { expectedInputs, planModel } from "../models/index.ts";
import type { ModelPlan } from "../models/model.ts";
import { hasRun, RUN_PLAN, runIdOf } from "../store/manifest.ts";
import { ensure, starting } from "../store/publish.ts";
import { datasetColumns } from "./dataset-columns.ts";
import { RECIPE, type Recipe } from "./recipe.ts";
import type { Workshop } from "./workshop.ts";

/** A cloud's maps at one epoch cost as much as several of its games. */
function heatmapCountOf({ heatmaps }: TraceOptions, { modality }: Dataset): number {
  return heatmaps ?? (modality === "cloud" ? 1 : 5);
}

function planRun(options: TraceOptions, dataset: Dataset, model: ModelPlan, settings: GameSettings): RunPlan {
  const { rows, samples, split, misclassified, seed } = options;
  const chosen = rows
    ? { rows: [...new Set(rows)].sort((a, b) => a - b), misclassified }
    : { samples, split, misclassified, seed };
  const epochs = chooseEpochs(model.epochs, options.at);
  const byComponents = settings.players === "components";
  return {
    identity: {
      method: METHOD_VERSION,
      dataset: dataset.hash,
      model: model.hash,
      backend: model.runtime.backend,
      settings,
      chosen,
      epochs,
      heatmaps: heatmapCountOf(options, dataset),
    },
    model: model.hash,
    dataset: dataset.hash,
    epochs,
    row: {
      parent_run_id: null,
      name: options.name ?? `${model.name} on ${dataset.name}${byComponents ? "" : ", input players"}`,
      kind: "trace",
      model: model.name,
      ...datasetColumns(dataset),
      layer: settings.layer,
      players: settings.players,
      basis: byComponents ? settings.basis : null,
      ...model.runtime,
      residual: byComponents ? settings.residual : null,
      settings: JSON.stringify({
        ...model.settings,
        ...settings,
        ...chosen,
        // An input is stored as an object, which puts names such as "2019" first.
        columns: dataset.units?.map(({ name }) => name),
        trainRows: dataset.train.length,
        testRows: dataset.test.length,
      }),
      command: commandOf("trace", traceOptions, options),
    },
  };
}

function noteChoices(
  { parts, shared, settings }: Recipe,
  options: RowOptions,
  dataset: Dataset,
  reporter: Reporter,
): void {
  const rows = parts.flat();
  const wanted = options.rows ? new Set(options.rows).size : options.samples;
  if (rows.length < wanted) reporter.note(`Only ${rows.length} of the ${wanted} samples asked for are there to trace.`);
  if (
    !settings.playerColumns &&
    shared &&
    "units" in shared &&
    dataset.units &&
    shared.units.length < dataset.units.length
  ) {
    reporter.note(
      `The players are the ${shared.units.length} of ${dataset.units.length} columns that move the output most: ${shared.names.join(", ")}. --player-columns chooses others.`,
    );
  }
}

export async function prepareTrace(
  workshop: Workshop,
  { options, lanesByBackend }: Tasks["prepareTrace"]["input"],
  { reporter }: TaskContext,
): Promise<Tasks["prepareTrace"]["output"]> {
  const { layout } = workshop;
  const dataset = await loadDataset(options, { cache: layout.cache, reporter, inputs: await expectedInputs(options) });
  const modelPlan = await planModel(options, dataset);
  const settings = resolveGameSettings(options, dataset, modelPlan);
  const candidates = candidateRows(dataset, options);
  const plan = planRun(options, dataset, modelPlan, settings);
  const runId = runIdOf(plan);
  const { backend } = modelPlan.runtime;
  const reused = hasRun(layout, runId);

  let parts: number[][] = [];
  await starting(layout, "runs", runId, async (draft) => {
    await draft.write(RUN_PLAN, plan);
    await ensure(layout, "models", modelPlan.hash, (model) => modelPlan.build(model, reporter));
    await ensure(layout, "datasets", dataset.hash, (data) => dataset.save(data));
    if (!draft.has(RECIPE)) {
      const { model } = await workshop.open(plan, backend as BackendChoice, dataset);
      const rows = await chooseRows(model, dataset, candidates, options);
      const shared = await sharedPlayers({ model, dataset, settings }, rows);
      const bytes = bytesPerSample(settings, model.layers, modelPlan.epochs.length, plan.epochs.length);
      const recipe: Recipe = {
        settings,
        parts: divideRows(rows, bytes, lanesByBackend[backend]),
        shared,
        heatmapCount: heatmapCountOf(options, dataset),
        cached: !modelPlan.builtIn,
      };
      noteChoices(recipe, options, dataset, reporter);
      await draft.write(RECIPE, recipe);
    }
    ({ parts } = await draft.read<Recipe>(RECIPE));
  });
  return { runId, reused, parts, gamesPerSample: plan.epochs.length, backend };
}
