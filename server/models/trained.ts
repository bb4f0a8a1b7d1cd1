import { UserError } from "../../schema/errors.ts";
import type { Folder } from "../../schema/folder.ts";
import { hashOf } from "../../schema/hash.ts";
import type { BackendChoice, ModelOptions } from "../../schema/options/model.ts";
import type { Dataset } from "../datasets/dataset.ts";
import { architectures, buildNetwork } from "./architectures/index.ts";
import { selectBackend } from "./backends/index.ts";
import type { Model, ModelPlan } from "./model.ts";
import { MODEL_FILE, type StoredModel } from "./stored.ts";
import { trainedModel } from "./trained-model.ts";
import { objectiveOf } from "./training/objective.ts";
import { resolveSettings } from "./training/settings.ts";
import { train } from "./training/train.ts";

/** Part of a model's hash. Raise it when training, scoring or evaluating gives other results. */
export const BUILT_IN_VERSION = 2;
/** Weights times samples seen: from about two seconds on wasm, another backend repays its start even for an MLP. */
const LONG_TRAINING = 5e9;

export async function planTraining(options: ModelOptions, dataset: Dataset): Promise<ModelPlan> {
  const settings = resolveSettings(options, dataset);
  const architecture = architectures[settings.model];
  const objective = objectiveOf(dataset);
  const input = dataset.modality === "text" ? [-1] : dataset.shape;
  const dimensions = { input, outputs: objective.outputs, vocabulary: dataset.vocabulary ?? 0 };
  const network = buildNetwork(settings.model, dimensions);
  if (network.statistics.size > 0 && settings.batchSize < 2) {
    throw new UserError(
      `The batch norm of ${settings.model} cannot train on single samples; use a batch size of 2 or more.`,
    );
  }
  const work = network.weights.size * dataset.train.length * settings.epochs;
  const size = work > LONG_TRAINING ? "large" : architecture.size;
  const runtime = await selectBackend(options.backend, size);
  return {
    name: settings.model,
    hash: hashOf(BUILT_IN_VERSION, dataset.hash, settings, runtime.backend),
    settings,
    runtime,
    epochs: settings.checkpoints,
    layers: network.layers,
    entry: network.layers[0].name,
    defaultLayer: architecture.cut,
    builtIn: true,
    async build(draft, reporter): Promise<void> {
      await selectBackend(runtime.backend, size);
      const model = { format: 1, architecture: settings.model, dimensions, target: objective.target } as const;
      await train({ network, dataset, objective, settings }, model, draft, reporter);
    },
  };
}

export async function openTrained(folder: Folder, dataset: Dataset, backend: BackendChoice): Promise<Model> {
  const stored = await folder.read<StoredModel>(MODEL_FILE);
  return trainedModel(folder, stored, dataset, await selectBackend(backend, architectures[stored.architecture].size));
}
