// Both methods with their default settings, on fresh draws of 30,000 rows. The whole takes about 10 minutes of one core.
// Usage: node test/bench/detect-accuracy.ts [--quick] [--others]
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { formatTable } from "../../server/cli/format-table.ts";
import { SYNTHETIC_FUNCTIONS, SYNTHETIC_ROWS } from "../../server/datasets/synthetic.ts";
import { contains } from "../../server/math/nid-sets.ts";
import { OTHER_FUNCTIONS, tableText } from "./detect-functions.ts";
import { load, mean, timedDetection } from "./detect-run.ts";
import { pairwiseAuc, rPrecision } from "./detect-scores.ts";

const [quick, others] = ["--quick", "--others"].map((flag) => process.argv.includes(flag));
const functions = Object.entries(others ? OTHER_FUNCTIONS : SYNTHETIC_FUNCTIONS).slice(0, quick ? 2 : undefined);
const seeds = quick || others ? [1] : [1, 2, 3];
const folder = mkdtempSync(join(tmpdir(), "interplay-bench-"));

function draw(name, seed) {
  if (!others) return load({ data: name, seed });
  const data = join(folder, `${name}.csv`);
  writeFileSync(data, tableText(OTHER_FUNCTIONS[name], SYNTHETIC_ROWS, seed));
  return load({ data, target: "y", seed });
}

function summarise(data, runs) {
  const means = Object.keys(runs[0]).map((name) => [name, Number(mean(runs.map((run) => run[name])).toFixed(3))]);
  return { data, ...Object.fromEntries(means), "longest run": Math.max(...runs.map((run) => run["CPU seconds"])) };
}

for (const method of ["probe", "nid"]) {
  const scores = new Map(functions.map(([name]) => [name, []]));
  for (const [name, { trueSets }] of functions) {
    for (const seed of seeds) {
      const { pairs, sets, seconds } = timedDetection(await draw(name, seed), { method, seed });
      const kept = sets.filter((set) => set.kept).map(({ features }) => features);
      const score = {
        AUC: pairwiseAuc(pairs, trueSets),
        "R-precision": rPrecision(sets, trueSets),
        "true sets kept":
          trueSets.filter((set) => kept.some((each) => each.join() === set.join())).length / trueSets.length,
        "false sets kept": kept.filter((each) => !trueSets.some((set) => contains(set, each))).length,
        "CPU seconds": seconds,
      };
      console.error(method, name, seed, JSON.stringify(score));
      scores.get(name).push(score);
    }
  }
  const rows = [...scores, ["mean", [...scores.values()].flat()]].map(([name, runs]) => summarise(name, runs));
  console.log(`${method}\n${formatTable(rows)}\n`);
}
rmSync(folder, { recursive: true });
