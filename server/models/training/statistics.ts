import { Random } from "../../math/random.ts";
import type { Pass } from "../network/block.ts";
import { evaluate, toTensor } from "../network/network.ts";
import { uploadCheckpoint } from "../stored.ts";
import type { Course } from "./course.ts";
import { shuffledBatches } from "./order.ts";

const MEASURED_ROWS = 512;

/**
 * Batch norm's means and variances, measured afresh for a checkpoint's own weights on the same rows each time. Running
 * averages would lag behind the weights, and know nothing at epoch 0: a trace would show their settling as learning.
 */
export async function measureStatistics(course: Course, weights: Float32Array): Promise<Float32Array> {
  const { network, dataset, settings } = course;
  const statistics = new Float32Array(network.statistics.size);
  if (statistics.length === 0) return statistics;

  const all = shuffledBatches(dataset, settings.batchSize, new Random(settings.seed, "statistics"));
  const batches = all.slice(0, Math.ceil(MEASURED_ROWS / settings.batchSize));
  using checkpoint = uploadCheckpoint(network, { weights, statistics });
  for (const rows of batches) {
    const pass: Pass = { ...checkpoint.pass, training: true, statistics: [] };
    const observed = await evaluate(() => {
      network.differentiate(toTensor(dataset.batch(rows).x), pass);
      return network.statistics.pack(pass.statistics);
    });
    for (let index = 0; index < observed.length; index++) statistics[index] += observed[index] / batches.length;
  }
  return statistics;
}
