import { LRUCache } from "lru-cache";
import { UserError } from "../../schema/errors.ts";
import { hashOf } from "../../schema/hash.ts";
import { quote } from "../../schema/options/command.ts";
import type { RunPlan } from "../../schema/runs.ts";
import { type NewRow, type NewRows, TABLES } from "../../schema/tables/index.ts";
import { type ExplainRequest, MAX_EXPLANATIONS, type TaskContext, type Tasks } from "../../schema/tasks.ts";
import { castSubjects, sharedPlayers } from "../analysis/trace/cast.ts";
import { rowOf } from "../analysis/trace/choose-rows.ts";
import { Explanation } from "../analysis/trace/explanation.ts";
import { epochsOf } from "../analysis/trace/predictions.ts";
import {
  bytesPerSample,
  checkSharedBasis,
  chooseEpochs,
  METHOD_VERSION,
  withGameOptions,
} from "../analysis/trace/settings.ts";
import { type Setup, subjectOf } from "../analysis/trace/subject.ts";
import type { Model } from "../models/model.ts";
import { openFolder } from "../store/folder.ts";
import { hasRun, readManifest, runIdOf } from "../store/manifest.ts";
import { checkpointRows, heatmapEpochs, RECIPE, type Recipe } from "./recipe.ts";
import { selectRows } from "./select-rows.ts";
import type { Workshop } from "./workshop.ts";

/** For each open model. */
const MAX_SESSION_BYTES = 2 ** 27;
/** The most masked forward passes that one answer may need. */
const MAX_MASKS = 2 ** 23;

interface Session {
  model: Model;
  plan: RunPlan;
  recipe: Recipe;
  explanation: Explanation;
}

/** By model, so that closing one lets its answers and its data set go. */
const sessionsByModel = new WeakMap<Model, LRUCache<string, Session>>();
const recipes = new LRUCache<string, Recipe>({ max: 8 });

/** The run's recipe under the request's options. Shared players are fitted again where those options change them. */
async function adaptRecipe(
  request: ExplainRequest,
  folder: string,
  { model, dataset }: Omit<Setup, "settings">,
): Promise<Recipe> {
  const key = hashOf(request.run, request.layer, request.components, request.class, request.backend);
  let recipe = recipes.get(key);
  if (!recipe) {
    const stored = await openFolder(folder).read<Recipe>(RECIPE);
    const settings = withGameOptions(stored.settings, request, dataset, model.layers);
    const rows = stored.parts.flat();
    const same = settings.layer === stored.settings.layer && settings.count === stored.settings.count;
    if (!same && settings.basis === "shared")
      checkSharedBasis(settings, model.layers, rows.length * model.checkpoints.length);
    recipe = {
      ...stored,
      settings,
      shared: same ? stored.shared : await sharedPlayers({ model, dataset, settings }, rows),
    };
    recipes.set(key, recipe);
  }
  return recipe;
}

/** An input of the user's own is in the run's `samples`, and is left for them to fill in. */
function savingCommand({ input, ...request }: ExplainRequest): string {
  const given = Object.entries(request).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return `interplay query ${quote(`mutation { saveExplanation(${[...given, ...(input ? ["input: …"] : [])].join(", ")}) { id } }`)}`;
}

async function sessionOf(workshop: Workshop, request: ExplainRequest): Promise<Session> {
  const parent = readManifest(workshop.layout, request.run);
  if (!parent.files[RECIPE])
    throw new UserError(`Run ${request.run} has no checkpoints to explain with; choose one that "trace" made.`);
  const { model, dataset } = await workshop.open(parent, request.backend);
  const key = hashOf(request);
  const sessions = sessionsByModel.getOrInsertComputed(
    model,
    () => new LRUCache({ max: MAX_EXPLANATIONS, maxSize: MAX_SESSION_BYTES }),
  );
  const warm = sessions.get(key);
  if (warm) return warm;

  const epochs = chooseEpochs(epochsOf(model), request.epochs);
  const recipe = await adaptRecipe(request, workshop.layout.published("runs", request.run), { model, dataset });
  const { settings } = recipe;
  const masks = 2 ** settings.count * epochs.length;
  if (masks > MAX_MASKS)
    throw new UserError(
      `That answer needs ${masks} forward passes and the limit is ${MAX_MASKS}; ask for fewer epochs or players.`,
    );
  const setup = { model, dataset, settings };
  const subject = await subjectOf(
    setup,
    request.input ? await dataset.encode(request.input) : rowOf(dataset, request.row as number),
  );
  const [cast] = await castSubjects(setup, [subject], recipe.shared);

  const { run_id, created_at: _, ...row } = parent.row;
  const { backend } = model.runtime;
  const plan: RunPlan = {
    identity: {
      method: METHOD_VERSION,
      parent: run_id,
      backend,
      settings,
      epochs,
      row: request.row,
      input: request.input && hashOf(request.input),
    },
    model: parent.model,
    dataset: parent.dataset,
    epochs,
    heatmapEpochs: heatmapEpochs(recipe, epochs),
    row: {
      ...row,
      ...model.runtime,
      parent_run_id: run_id,
      name: `${row.name}, ${request.input ? "a given input" : `row ${request.row}`}`,
      kind: "explain",
      command: `${row.command}\n${savingCommand(request)}`,
      layer: settings.layer,
      settings: JSON.stringify({ ...JSON.parse(row.settings), ...settings }),
    },
  };
  const session = { model, plan, recipe, explanation: new Explanation(setup, cast, workshop.solver(1)) };
  const bytes = bytesPerSample(settings, model.layers, model.checkpoints.length, epochs.length);
  // However large, the answer in hand stays, since the rest of its query is about to ask for it.
  sessions.set(key, session, { size: Math.min(MAX_SESSION_BYTES, bytes) });
  return session;
}

export async function openExplanation(
  workshop: Workshop,
  { request }: Tasks["openExplanation"]["input"],
  { signal }: TaskContext,
): Promise<Tasks["openExplanation"]["output"]> {
  const { plan, recipe, explanation } = await sessionOf(workshop, request);
  const { row, epochs } = plan;
  const [sample] = await explanation.rows("samples", epochs, signal);
  const run = {
    ...row,
    run_id: runIdOf(plan),
    player_count: recipe.settings.count,
    created_at: new Date().toISOString(),
    epochs,
    heatmapEpochs: epochs,
  };
  return { run, sample: sample as NewRow<"samples"> };
}

export async function selectExplanation(
  workshop: Workshop,
  { request, table, epochs, selection }: Tasks["selectExplanation"]["input"],
  { signal }: TaskContext,
): Promise<object[][]> {
  const { plan, explanation } = await sessionOf(workshop, request);
  const rows = await explanation.rows(table, epochs ?? plan.epochs, signal);
  const groups = epochs?.map((epoch) => rows.filter((row) => (row as { epoch: number }).epoch === epoch)) ?? [rows];
  return groups.map((group) => selectRows(group, TABLES[table].columns, selection));
}

export async function saveExplanation(
  workshop: Workshop,
  { request, name }: Tasks["saveExplanation"]["input"],
  { signal }: TaskContext,
): Promise<Tasks["saveExplanation"]["output"]> {
  const { model, plan, recipe, explanation } = await sessionOf(workshop, request);
  const { writeRun } = await import("../store/run-writer.ts");
  const reused = hasRun(workshop.layout, runIdOf(plan));
  async function* rows(): AsyncIterable<NewRows> {
    yield {
      ...(await explanation.allRows(plan.epochs, plan.heatmapEpochs ?? [], signal)),
      checkpoints: checkpointRows(model),
    };
  }
  const named = { ...plan, row: { ...plan.row, name: name ?? plan.row.name } };
  return { runId: await writeRun(workshop.layout, named, rows(), { [RECIPE]: recipe }), reused };
}
