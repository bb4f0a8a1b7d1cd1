// `--method nid --no-cutoff` against the same training in PyTorch, on the same rows and one core each.
// Usage: node test/bench/detect-speed.ts [--quick | --all]
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { SCHEDULES } from "../../server/analysis/detect/methods.ts";
import { formatTable } from "../../server/cli/format-table.ts";
import { SYNTHETIC_FUNCTIONS } from "../../server/datasets/synthetic.ts";
import { tableOf } from "../../server/models/detect/table.ts";
import { load, mean, timedDetection } from "./detect-run.ts";
import { pairwiseAuc } from "./detect-scores.ts";

const NID = { method: "nid", cutoff: false };
const count = process.argv.includes("--all") ? 10 : process.argv.includes("--quick") ? 1 : 2;
const script = fileURLToPath(new URL("detect-torch.py", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "interplay-bench-"));

function torch(form) {
  const args = [script, folder, String(SCHEDULES.nid.steps), form];
  return JSON.parse(execFileSync(process.env.PYTHON ?? "python3", args, { encoding: "utf8" }));
}

const results = [];
for (const [data, { trueSets }] of Object.entries(SYNTHETIC_FUNCTIONS).slice(0, count)) {
  const dataset = await load({ data });
  const table = tableOf(dataset, 0);
  for (const split of ["train", "validation"])
    for (const part of ["x", "y"]) writeFileSync(join(folder, `${split}-${part}`), table[split][part]);
  const runs = {
    Interplay: timedDetection(dataset, NID),
    "PyTorch, loop": torch("loop"),
    "PyTorch, batched": torch("batched"),
  };
  for (const [program, { seconds, pairs }] of Object.entries(runs))
    results.push({ data, program, seconds, auc: pairwiseAuc(pairs, trueSets) });
}
rmSync(folder, { recursive: true });

const meanOf = (program, name) => mean(results.filter((row) => row.program === program).map((row) => row[name]));
const summary = [...new Set(results.map(({ program }) => program))].map((program) => ({
  program,
  "CPU seconds": meanOf(program, "seconds"),
  "Interplay's time over it": meanOf("Interplay", "seconds") / meanOf(program, "seconds"),
  AUC: meanOf(program, "auc"),
}));
console.log(`${formatTable(results)}\n\n${formatTable(summary)}`);
