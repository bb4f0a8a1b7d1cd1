import { tmpdir } from "node:os";
import { dataOptions } from "../../schema/options/data.ts";
import { silent } from "../../schema/progress.ts";
import { detect } from "../../server/analysis/detect/detect.ts";
import { loadDataset } from "../../server/datasets/index.ts";
import { scoped } from "../../server/math/matrices.ts";

export const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

export const load = (options) => loadDataset(dataOptions.parse(options), { cache: tmpdir(), reporter: silent });

/** One repeat in this process, with the CPU time of all of it: training, ranking, joint effects and the verdict. */
export function timedDetection(dataset, settings) {
  const start = process.cpuUsage();
  const rows = scoped(() => detect(dataset, { mainEffects: true, cutoff: true, seed: 0, ...settings }, 0, () => {}));
  const { user, system } = process.cpuUsage(start);
  const [pairs, sets] = ["PAIRWISE", "ANY_ORDER"].map((name) => rows.detections.filter((row) => row.ranking === name));
  return { ...rows, pairs, sets, seconds: (user + system) / 1e6 };
}
