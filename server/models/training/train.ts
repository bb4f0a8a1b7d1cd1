import { setImmediate } from "node:timers/promises";
import { UserError } from "../../../schema/errors.ts";
import type { Draft } from "../../../schema/folder.ts";
import { hashOf } from "../../../schema/hash.ts";
import type { Reporter } from "../../../schema/progress.ts";
import { Random } from "../../math/random.ts";
import { architectures } from "../architectures/index.ts";
import { isOutOfMemory } from "../batches.ts";
import { checkpointFile, MODEL_FILE, type StoredModel } from "../stored.ts";
import type { Course } from "./course.ts";
import { Learner, type LearnerState } from "./learner.ts";
import { lossGradient } from "./loss-gradient.ts";
import { optimisers } from "./optimisers.ts";
import { shuffledBatches } from "./order.ts";
import { scoreCheckpoint } from "./scores.ts";
import { measureStatistics } from "./statistics.ts";

const RESUME_FILE = "resume.cbor";
const REPORT_MS = 100;
/** A loss this many times the untrained network's does not come back. */
const DIVERGED = 1000;

/** Training as it stood at the end of an epoch. */
interface Snapshot {
  epoch: number;
  state: LearnerState;
  checkpoints: StoredModel["checkpoints"];
}

function untrained({ network, settings }: Course): LearnerState {
  const random = new Random(settings.seed, "weights");
  const { slots } = optimisers[architectures[settings.model].optimiser];
  return {
    weights: network.weights.initial(random),
    slots: Array.from({ length: slots }, () => new Float32Array(network.weights.size)),
    steps: 0,
  };
}

/** Another process may finish the draft and take it away at any moment, so a snapshot counts only with its checkpoints. */
async function lastSnapshot(draft: Draft): Promise<Snapshot | undefined> {
  const snapshot = await draft.read<Snapshot>(RESUME_FILE).catch(() => undefined);
  return snapshot?.checkpoints.every(({ score }) => draft.has(checkpointFile(score.epoch))) ? snapshot : undefined;
}

function allFinite(values: Float32Array): boolean {
  for (let index = 0; index < values.length; index++) if (!Number.isFinite(values[index])) return false;
  return true;
}

/** Checks an epoch's outcome, and writes its checkpoint where it has one. */
async function conclude(course: Course, draft: Draft, snapshot: Snapshot): Promise<Snapshot> {
  const { settings, objective } = course;
  const { epoch, state, checkpoints } = snapshot;
  const { weights } = state;
  const diverged = (): UserError =>
    new UserError(`Training diverged in epoch ${epoch}; use a learning rate below ${settings.learningRate}.`);
  if (!allFinite(weights)) throw diverged();
  if (!settings.checkpoints.includes(epoch)) return snapshot;

  const statistics = await measureStatistics(course, weights);
  const score = await scoreCheckpoint(course, { weights, statistics }, epoch);
  const firstLoss = checkpoints.at(0)?.score.trainLoss ?? Number.POSITIVE_INFINITY;
  if (!(Number(score.trainLoss) <= DIVERGED * firstLoss)) throw diverged();
  await draft.write(checkpointFile(epoch), { weights, statistics });
  const fingerprint = hashOf(settings.model, objective.target, weights, statistics);
  return { epoch, state, checkpoints: [...checkpoints, { score, fingerprint }] };
}

async function runEpoch(course: Course, learner: Learner, epoch: number, reporter: Reporter): Promise<void> {
  const { dataset, objective, settings } = course;
  const rate = settings.learningRate * 0.1 ** ((epoch - 1) / Math.max(1, settings.epochs - 1));
  const batches = shuffledBatches(dataset, settings.batchSize, new Random(settings.seed, "order", epoch));
  const [before, total] = [(epoch - 1) * batches.length, settings.epochs * batches.length];
  let reported = performance.now();
  for (const [index, rows] of batches.entries()) {
    const truth = objective.truthOf(rows);
    await learner.step(dataset.batch(rows).x, (outputs) => lossGradient(dataset.task, outputs, truth), rate);
    if (performance.now() - reported < REPORT_MS && index + 1 < batches.length) continue;
    await learner.catchUp();
    reporter.progress({ stage: "training", done: before + index + 1, total });
    // Lets the report out, and a request to cancel in.
    await setImmediate();
    reported = performance.now();
  }
}

/** Trains into a draft, from where an earlier process stopped. It gives way to one that finishes first. */
export async function train(
  course: Course,
  model: Omit<StoredModel, "checkpoints">,
  draft: Draft,
  reporter: Reporter,
): Promise<void> {
  const { network, settings } = course;
  const resumed = await lastSnapshot(draft);
  if (resumed)
    reporter.note(`Training goes on after epoch ${resumed.epoch} of ${settings.epochs}, where it had stopped.`);
  let snapshot = resumed ?? (await conclude(course, draft, { epoch: 0, state: untrained(course), checkpoints: [] }));
  using learner = new Learner(network, optimisers[architectures[settings.model].optimiser], snapshot.state);
  try {
    for (let epoch = snapshot.epoch + 1; !draft.has(MODEL_FILE); epoch++) {
      await runEpoch(course, learner, epoch, reporter);
      snapshot = await conclude(course, draft, { ...snapshot, epoch, state: await learner.read() });
      if (epoch === settings.epochs) {
        await draft.write(MODEL_FILE, { ...model, checkpoints: snapshot.checkpoints });
        break;
      }
      if (!draft.has(MODEL_FILE)) await draft.write(RESUME_FILE, snapshot);
    }
  } catch (error) {
    if (!isOutOfMemory(error)) throw error;
    throw new UserError(`Training ran out of memory; use a batch size below ${settings.batchSize}.`);
  }
  await draft.delete(RESUME_FILE);
}
