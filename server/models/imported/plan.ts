import { basename, dirname, join, resolve } from "node:path";
import { UserError } from "../../../schema/errors.ts";
import type { Draft } from "../../../schema/folder.ts";
import { hashOf } from "../../../schema/hash.ts";
import { flagOf } from "../../../schema/options/describe.ts";
import type { ImportedOptions } from "../../../schema/options/imported.ts";
import type { ModelOptions } from "../../../schema/options/model.ts";
import type { Reporter } from "../../../schema/progress.ts";
import type { Dataset } from "../../datasets/dataset.ts";
import type { Backend, CheckpointScore, ModelPlan } from "../model.ts";
import { checkpointScore } from "../scores.ts";
import { formatOf, inspect } from "./checkpoint.ts";
import { describe } from "./describe.ts";
import { findCheckpoints } from "./find.ts";
import { readLosses } from "./losses.ts";
import { importedModel } from "./model.ts";
import { scorer } from "./scores.ts";
import { fingerprintOf, readSources, type Source } from "./sources.ts";
import { IMPORTED_FILE, type StoredImport } from "./stored.ts";
import { tokenShares } from "./tokens.ts";

const TRAINING_OPTIONS = ["model", "epochs", "every", "learningRate", "batchSize"] as const;

async function copyInto(draft: Draft, { epoch, path, files, fingerprint }: Source): Promise<string> {
  const folder = `epoch-${epoch}`;
  for (const file of files) await draft.copy(`${folder}/${file}`, join(dirname(path), file));
  // Training may still be going on.
  if ((await fingerprintOf(join(draft.path, folder), files)) !== fingerprint) {
    throw new UserError(`${path} changed while it was being read; run the command again.`);
  }
  return `${folder}/${files[0]}`;
}

async function scoreAll(
  draft: Draft,
  stored: StoredImport,
  dataset: Dataset,
  backend: Backend,
  reporter: Reporter,
): Promise<void> {
  using model = await importedModel(draft.path, stored, dataset, backend);
  const score = scorer(model, dataset);
  for (const [index, checkpoint] of stored.checkpoints.entries()) {
    checkpoint.score = await score(checkpoint.score.epoch);
    reporter.progress({ stage: "scoring", done: index + 1, total: stored.checkpoints.length });
  }
}

export async function planImport(options: ModelOptions & ImportedOptions, dataset: Dataset): Promise<ModelPlan> {
  const unused = TRAINING_OPTIONS.find((option) => options[option] !== undefined);
  if (unused)
    throw new UserError(`${flagOf(unused)} is for a model that Interplay trains; leave it out with --checkpoints.`);
  const given = options.checkpoints as string;
  const found = await findCheckpoints(given);
  const epochs = found.checkpoints.map(({ epoch }) => epoch);
  const logged: CheckpointScore[] | undefined = options.losses ? await readLosses(options.losses, epochs) : undefined;
  const { path } = found.checkpoints[epochs.length - 1];
  const [sources, { embeds, ...description }] = await inspect(path, async (checkpoint) => {
    const last = { path, checkpoint };
    return [await readSources(found, last), await describe(last, dataset, options.outputs)] as const;
  });
  const runtime = await (await formatOf(path)).selectRuntime(options.backend, description.size);
  const name = basename(resolve(given).replace(/\.onnx$|.model\.json$/i, ""));
  const fingerprints = sources.map(({ fingerprint }) => fingerprint);
  const settings = { epochs, fingerprints, output: description.output, losses: logged };
  return {
    name,
    hash: hashOf(dataset.hash, settings),
    settings,
    runtime,
    epochs,
    layers: description.layers,
    entry: description.entry,
    builtIn: false,
    async build(draft, reporter): Promise<void> {
      if (found.unnumbered.length > 0) reporter.note(`Left out, as no epoch is named: ${found.unnumbered.join(", ")}.`);
      const vocabulary = embeds ? tokenShares(dataset) : undefined;
      const stored: StoredImport = { format: 1, name, ...description, vocabulary, checkpoints: [] };
      for (const [index, source] of sources.entries()) {
        const score = logged?.[index] ?? checkpointScore(source.epoch);
        stored.checkpoints.push({ file: await copyInto(draft, source), fingerprint: source.fingerprint, score });
      }
      if (!logged) await scoreAll(draft, stored, dataset, runtime.backend, reporter);
      await draft.write(IMPORTED_FILE, stored);
    },
  };
}
