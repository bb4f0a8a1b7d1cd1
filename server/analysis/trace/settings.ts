import { UserError } from "../../../schema/errors.ts";
import type { GameOptions, TraceOptions } from "../../../schema/options/trace.ts";
import { unknownName } from "../../../schema/suggest.ts";
import type { Dataset } from "../../datasets/dataset.ts";
import { valueCount } from "../../datasets/values.ts";
import { MAX_PLAYERS } from "../../math/masks.ts";
import type { Layer, ModelPlan } from "../../models/model.ts";

/** Raised when a change to the method changes its results, so that no old run is taken for a new one. */
export const METHOD_VERSION = 1;

const DEFAULT_PLAYERS = { components: 10, inputs: 12 };
/** The features that a shared basis is fitted to are all in memory at once. */
const MAX_SHARED_VALUES = 2 ** 29;
/** The paper feeds masked copies of a table's row into the PCA, beside the row itself. */
const MASKED_COPIES = 16;

/** All that decides a sample's games, given the model. */
export interface GameSettings extends Pick<TraceOptions, "players" | "basis" | "residual" | "seed" | "playerColumns"> {
  layer: string;
  /** The most players. */
  count: number;
  explainedClass?: number;
  maskedCopies: number;
}

function findLayer(layers: Layer[], name: string): Layer {
  const layer = layers.find((each) => each.name === name) ?? layers.findLast((each) => each.module === name);
  if (layer) return layer;
  throw unknownName("layer", name, [...new Set(layers.flatMap((each) => [each.name, each.module || each.name]))]);
}

function findClass({ task }: Dataset, name: string): number {
  if (task.kind === "regression") throw new UserError("A regression has no class to explain; leave the class out.");
  if (!task.classes.includes(name)) throw unknownName("class", name, task.classes);
  return task.classes.indexOf(name);
}

/** Applies the options that `explain` may change too. */
export function withGameOptions(
  settings: GameSettings,
  options: GameOptions,
  dataset: Dataset,
  layers: Layer[],
): GameSettings {
  const layer = options.layer === undefined ? settings.layer : findLayer(layers, options.layer).name;
  const most = (settings.players === "inputs" && dataset.units?.length) || MAX_PLAYERS;
  return {
    ...settings,
    layer: settings.players === "inputs" ? settings.layer : layer,
    count: settings.playerColumns?.length ?? Math.min(options.components ?? settings.count, most),
    explainedClass: options.class === undefined ? settings.explainedClass : findClass(dataset, options.class),
  };
}

function findColumns({ units }: Dataset, names: string[]): string[] {
  if (!units) throw new UserError("--player-columns needs a table; leave it out.");
  const known = units.map(({ name }) => name);
  const found = names.map((name) => {
    const column = known.includes(name) ? name : known.find((each) => each.toLowerCase() === name.toLowerCase());
    if (column === undefined) throw unknownName("input column", name, known);
    return column;
  });
  return known.filter((name) => found.includes(name));
}

/** The memory that one sample takes while it is traced. A sentence is taken to be long. */
export function bytesPerSample(settings: GameSettings, layers: Layer[], checkpoints: number, games: number): number {
  const width = valueCount(findLayer(layers, settings.layer).shape.map((length) => (length < 0 ? 256 : length)));
  const features = settings.players === "inputs" ? 0 : settings.count + checkpoints * (2 + settings.maskedCopies);
  return 4 * width * features + 3 * 8 * 2 ** settings.count * games;
}

/** Throws where one basis cannot be fitted to so many features at this layer. */
export function checkSharedBasis(settings: GameSettings, layers: Layer[], features: number): void {
  const { shape, name } = findLayer(layers, settings.layer);
  if (shape.includes(-1)) {
    throw new UserError(`Samples differ in length at "${name}" and cannot share a basis there; cut after the pooling.`);
  }
  const values = valueCount(shape) * features * (1 + settings.maskedCopies);
  if (values > MAX_SHARED_VALUES) {
    throw new UserError(
      `A shared basis at "${name}" needs ${Math.ceil(values / 2 ** 28)} GB of features and the limit is 2; take fewer samples or a narrower layer.`,
    );
  }
}

/** Resolves the options, and refuses all that can be refused before the model is trained. */
export function resolveGameSettings(options: TraceOptions, dataset: Dataset, plan: ModelPlan): GameSettings {
  const players = options.playerColumns ? "inputs" : options.players;
  const byInputs = players === "inputs";
  const layer = byInputs ? plan.entry : (plan.defaultLayer ?? options.layer);
  if (layer === undefined) throw new UserError('--layer is required; "interplay layers CHECKPOINT" lists the choices.');
  const defaults: GameSettings = {
    players,
    basis: byInputs ? "sample" : options.basis,
    residual: byInputs ? "keep" : options.residual,
    seed: options.seed,
    playerColumns: options.playerColumns && findColumns(dataset, options.playerColumns),
    layer,
    count: DEFAULT_PLAYERS[players],
    maskedCopies: !byInputs && plan.builtIn && dataset.modality === "table" ? MASKED_COPIES : 0,
  };
  const settings = withGameOptions(defaults, options, dataset, plan.layers);
  if (settings.basis === "shared") {
    checkSharedBasis(
      settings,
      plan.layers,
      (options.rows?.length ?? Math.min(options.samples, dataset.ids.length)) * plan.epochs.length,
    );
  } else if (!byInputs && plan.epochs.length < 2) {
    throw new UserError(
      "One checkpoint gives a sample no components of its own; add --basis shared or --players inputs.",
    );
  }
  return settings;
}

/** The checkpoints at which games are played, rising. */
export function chooseEpochs(all: number[], asked = all): number[] {
  const unknown = asked.find((epoch) => !all.includes(epoch));
  if (unknown !== undefined)
    throw new UserError(`The model has no checkpoint at epoch ${unknown}; it has ${all.join(", ")}.`);
  return all.filter((epoch) => asked.includes(epoch));
}
