import { join } from "node:path";
import type { BackendChoice } from "../../schema/options/model.ts";
import type { Reporter } from "../../schema/progress.ts";
import type { NewRows } from "../../schema/tables/index.ts";
import type { TaskContext, Tasks } from "../../schema/tasks.ts";
import { readPart, rowsFile, tracePart as traceRows } from "../analysis/trace/part.ts";
import { openDraft } from "../store/folder.ts";
import { onDraft } from "./on-draft.ts";
import { checkpointRows, heatmapEpochs, RECIPE, type Recipe } from "./recipe.ts";
import type { Workshop } from "./workshop.ts";

export function tracePart(
  workshop: Workshop,
  { runId, rows, lanes }: Tasks["tracePart"]["input"],
  { reporter }: TaskContext,
): Promise<null> {
  return onDraft(workshop, runId, async (draft, plan) => {
    const recipe = await draft.read<Recipe>(RECIPE);
    if (draft.has(rowsFile(rows))) return;
    const opened = await workshop.open(plan, plan.row.backend as BackendChoice);
    const cache = recipe.cached ? openDraft(join(workshop.layout.cache, "features")) : undefined;
    await traceRows(
      { ...opened, settings: recipe.settings, cache },
      {
        rows,
        shared: recipe.shared,
        epochs: plan.epochs,
        heatmapEpochs: heatmapEpochs(recipe, plan.epochs),
      },
      workshop.solver(lanes),
      draft,
      reporter,
    );
  });
}

/** Passes a run's rows on, and says at the end what in them falls short of what was asked for. */
async function* noting(
  batches: AsyncIterable<NewRows>,
  { settings }: Recipe,
  checkpoints: number,
  reporter: Reporter,
): AsyncIterable<NewRows> {
  let fewest = settings.count;
  let unconverged = 0;
  for await (const rows of batches) {
    for (const { outputs, converged } of rows.games ?? []) {
      fewest = Math.min(fewest, Math.log2(outputs.length));
      if (!converged) unconverged++;
    }
    yield rows;
  }
  if (settings.players === "components" && fewest < settings.count) {
    const cause =
      fewest === checkpoints - 1
        ? `${checkpoints} checkpoints give a sample only ${fewest} components of its own; keep more, or add --basis shared`
        : `The features span too few directions for ${settings.count} components, so samples have as few as ${fewest}`;
    reporter.note(`${cause}.`);
  }
  if (unconverged > 0) reporter.note(`${unconverged} games stopped short of the 0.1% gap; games.converged marks them.`);
}

export function publishTrace(
  workshop: Workshop,
  { runId, parts }: Tasks["publishTrace"]["input"],
  { reporter }: TaskContext,
): Promise<null> {
  return onDraft(workshop, runId, async (draft, plan) => {
    const recipe = await draft.read<Recipe>(RECIPE);
    const { writeRun } = await import("../store/run-writer.ts");
    const { model } = await workshop.open(plan, plan.row.backend as BackendChoice);
    async function* batches(): AsyncIterable<NewRows> {
      yield { checkpoints: checkpointRows(model) };
      for (const [done, rows] of parts.entries()) {
        reporter.progress({ stage: "writing", done, total: parts.length });
        yield await readPart(draft, rows, plan.epochs);
      }
    }
    const described = { ...plan, heatmapEpochs: heatmapEpochs(recipe, plan.epochs) };
    await writeRun(workshop.layout, described, noting(batches(), recipe, model.checkpoints.length, reporter), {
      [RECIPE]: recipe,
    });
  });
}
