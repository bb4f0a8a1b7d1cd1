// Samples a second of each architecture on each CPU backend, beside PyTorch: training steps, and masked passes from the cut.
//   node test/bench/training.ts [--quick] [--cpu-time] [--backend wasm] [MODEL…]
import { parseArgs } from "node:util";
import { ARCHITECTURES } from "../../schema/options/model.ts";
import { formatTable } from "../../server/cli/format-table.ts";
import { restartWithBackendEnvironment } from "../../server/models/backends/environment.ts";
import { tryBackend } from "../../server/models/backends/index.ts";
import { ourSpeed, pytorchSpeed, workloadOf } from "./training-speed.ts";

await restartWithBackendEnvironment();
process.env.CUDA_VISIBLE_DEVICES = "-1";
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    quick: { type: "boolean", default: false },
    "cpu-time": { type: "boolean", default: false },
    backend: { type: "string", multiple: true, default: ["cpu", "tensorflow", "wasm"] },
  },
});
const clock = flags["cpu-time"] ? "cpu" : "wall";

const backends = [];
for (const backend of flags.backend) {
  const { problem } = await tryBackend(backend);
  if (problem) console.error(`Left out ${backend}: ${problem}.`);
  else backends.push(backend);
}

const rows = [];
for (const name of positionals.length > 0 ? positionals : ARCHITECTURES) {
  const heavy = ["vgg-11", "resnet-20", "pointnet"].includes(name);
  const workload = workloadOf(name, { seconds: flags.quick ? 0.4 : 2, players: heavy ? 7 : 10 });
  const theirs = pytorchSpeed(workload, "cpu");
  const ours = [];
  for (const backend of backends) ours.push(await ourSpeed(workload, backend));
  for (const work of ["training", "masked"]) {
    const speeds = ours.map((each) => Math.round(each[work][clock]));
    rows.push({
      model: name,
      work,
      PyTorch: Math.round(theirs[work][clock]),
      ...Object.fromEntries(backends.map((backend, index) => [backend, speeds[index]])),
      "best / PyTorch": Number((Math.max(...speeds) / theirs[work][clock]).toFixed(2)),
    });
  }
}
console.log(`Samples a second of ${flags["cpu-time"] ? "processor" : "clock"} time.\n`);
console.log(formatTable(rows));
