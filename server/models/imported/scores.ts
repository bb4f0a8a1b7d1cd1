import type { Dataset } from "../../datasets/dataset.ts";
import { Random } from "../../math/random.ts";
import type { CheckpointScore, Model } from "../model.ts";
import { checkpointScore, type Score, scoreOf, UNSCORED } from "../scores.ts";

/** Scoring both splits then costs as much as one game. */
const SCORED_ROWS = 512;

/** Scores checkpoints, each on the same rows. */
export function scorer(model: Model, dataset: Dataset): (epoch: number) => Promise<CheckpointScore> {
  const [train, test] = [dataset.train, dataset.test].map((split) => {
    const rows = new Random(0, "scores").shuffle(split.slice()).subarray(0, SCORED_ROWS);
    if (rows.length === 0) return async (): Promise<Score> => UNSCORED;
    const [inputs, targets] = [dataset.batch(rows), Array.from(rows, (row) => dataset.targets[row])];
    return async (epoch: number): Promise<Score> => scoreOf(dataset.task, await model.predict(epoch, inputs), targets);
  });
  return async (epoch) => checkpointScore(epoch, await train(epoch), await test(epoch));
}
