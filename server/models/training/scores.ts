import { Random } from "../../math/random.ts";
import type { CheckpointScore } from "../model.ts";
import type { Pass } from "../network/block.ts";
import { evaluate, presence, toTensor } from "../network/network.ts";
import { checkpointScore, type Score } from "../scores.ts";
import { type Parameters, uploadCheckpoint } from "../stored.ts";
import type { Course } from "./course.ts";

const FEWEST_SCORED = 500;

/**
 * The rows on which a checkpoint is scored: the same at every epoch, and few enough that scoring takes a small part
 * of the time. The last checkpoint gets the whole test split.
 */
function scoredRows({ dataset, settings }: Course, epoch: number): Record<"train" | "test", Int32Array> {
  const trainedBetween = (dataset.train.length * settings.epochs) / (settings.checkpoints.length - 1);
  const limit = Math.max(FEWEST_SCORED, Math.floor(trainedBetween / 6));
  const subset = (rows: Int32Array): Int32Array =>
    new Random(settings.seed, "scores").shuffle(rows.slice()).subarray(0, limit);
  return { train: subset(dataset.train), test: epoch === settings.epochs ? dataset.test : subset(dataset.test) };
}

async function outputsOf(course: Course, pass: Pass, rows: Int32Array): Promise<Float32Array> {
  const { network, dataset, objective, settings } = course;
  const outputs = new Float32Array(rows.length * objective.outputs);
  const size = settings.batchSize;
  for (let start = 0; start < rows.length; start += size) {
    const { x } = dataset.batch(rows.subarray(start, start + size));
    const values = await evaluate(() => network.infer(toTensor(x), { ...pass, present: presence(x) }));
    outputs.set(values, start * objective.outputs);
  }
  return outputs;
}

export async function scoreCheckpoint(course: Course, parameters: Parameters, epoch: number): Promise<CheckpointScore> {
  using checkpoint = uploadCheckpoint(course.network, parameters);
  const score = async (rows: Int32Array): Promise<Score> =>
    course.objective.score(await outputsOf(course, checkpoint.pass, rows), rows);
  const rows = scoredRows(course, epoch);
  return checkpointScore(epoch, await score(rows.train), await score(rows.test));
}
