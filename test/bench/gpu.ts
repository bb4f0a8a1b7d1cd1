// Checks a GPU against the processor, and times it beside PyTorch on the same card.
//   npm run bench:gpu -- [--quick] [--backend webgpu] [--device cuda] [--software] [MODEL…]
// --device is PyTorch's. --software accepts an emulated GPU, on tiny inputs, to show that the benchmark itself works.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { ARCHITECTURES } from "../../schema/options/model.ts";
import { formatTable } from "../../server/cli/format-table.ts";
import { restartWithBackendEnvironment } from "../../server/models/backends/environment.ts";
import { tryBackend } from "../../server/models/backends/index.ts";
import { interplayJson } from "../interplay.ts";
import { disagreement } from "../models/close.ts";
import { ourSpeed, outputsOn, pytorchSpeed, workloadOf } from "./training-speed.ts";

const [TOLERANCE, TRACE_TARGET] = [1e-4, 20];

await restartWithBackendEnvironment();
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    quick: { type: "boolean", default: false },
    software: { type: "boolean", default: false },
    backend: { type: "string", multiple: true, default: ["tensorflow", "webgpu"] },
    device: { type: "string" },
  },
});
const device = flags.device ?? (flags.software ? "cpu" : process.platform === "darwin" ? "mps" : "cuda");
const quick = flags.quick || flags.software;
const rounded = (value) => Number(value.toPrecision(3));

async function gpuBackends() {
  const found = [];
  for (const backend of flags.backend) {
    const { device, problem } = await tryBackend(backend);
    const usable = device?.kind === "gpu" || (flags.software && device?.kind === "emulated");
    console.log(`${backend}: ${problem ?? device.name}${usable || problem ? "" : ", which is no GPU"}`);
    if (usable) found.push(backend);
  }
  return found;
}

async function compareModel(name, backends) {
  const size = flags.software ? { players: 2, most: 2 } : { players: 10 };
  const workload = workloadOf(name, { seconds: quick ? 0.3 : 2, ...size });
  const theirs = pytorchSpeed(workload, device);
  const expected = await outputsOn(workload, "wasm");
  const rows = [];
  for (const backend of backends) {
    const ours = await ourSpeed(workload, backend);
    rows.push({
      model: name,
      backend,
      disagreement: rounded(disagreement(expected, await outputsOn(workload, backend))),
      "masks a second": rounded(ours.masked.wall),
      "masks / PyTorch": rounded(ours.masked.wall / theirs.masked.wall),
      "trained a second": rounded(ours.training.wall),
      "trained / PyTorch": rounded(ours.training.wall / theirs.training.wall),
    });
  }
  return rows;
}

async function compareTrace(model, backends, folder) {
  const [checkpoints, samples] = quick ? [11, 1] : [21, 20];
  const python = (action, ...more) =>
    execFileSync(
      process.env.PYTHON ?? "python3",
      ["-B", join(import.meta.dirname, "trace.py"), action, model, folder, "--checkpoints", checkpoints, ...more].map(
        String,
      ),
    );
  python("export");
  const { total } = JSON.parse(
    python("time", "--samples", samples, "--steps", quick ? 500 : 10_000, "--device", device),
  );
  const rows = [];
  for (const backend of backends) {
    const trace = ["trace", "--data", join(folder, "data.npz"), "--model", model, "--backend", backend];
    const settings = [
      "--epochs",
      checkpoints - 1,
      "--batch-size",
      128,
      "--heatmaps",
      0,
      "--store",
      join(folder, "store"),
    ];
    if (quick) settings.push("--limit", 64, "--test-share", 0.05);
    // The first run trains the model that the second traces.
    await interplayJson([...trace, ...settings, "--samples", 1, "--components", 1]);
    const start = performance.now();
    await interplayJson([...trace, ...settings, "--samples", samples]);
    const seconds = (performance.now() - start) / 1000;
    const times = { "PyTorch, s": rounded(total), "Interplay, s": rounded(seconds), ratio: rounded(total / seconds) };
    rows.push({ model, backend, games: checkpoints * samples, ...times, target: TRACE_TARGET });
  }
  return rows;
}

const backends = await gpuBackends();
if (backends.length === 0) {
  console.error("No backend has a GPU here, so nothing was measured; --software runs on an emulated one.");
  process.exit(2);
}
if (flags.software) console.log("With --software, the times say nothing about a GPU.");

const rows = [];
for (const name of positionals.length > 0 ? positionals : ARCHITECTURES)
  rows.push(...(await compareModel(name, backends)));
console.log(
  `\nPyTorch runs on ${device}. The disagreement with wasm must stay under ${TOLERANCE}.\n${formatTable(rows)}`,
);
if (!rows.every((row) => row.disagreement < TOLERANCE)) process.exitCode = 1;

const folder = mkdtempSync(join(tmpdir(), "interplay-bench-"));
try {
  const traces = await compareTrace(flags.software ? "mlp-5" : "resnet-20", backends, folder);
  console.log(
    `\nA whole trace. PyTorch's is one timed game with the dense SGD split, scaled to all.\n${formatTable(traces)}`,
  );
} finally {
  rmSync(folder, { recursive: true, force: true });
}
