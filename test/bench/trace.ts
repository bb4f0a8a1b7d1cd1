// A whole trace of ONNX checkpoints through the command, beside the same trace in PyTorch with the dense SGD split.
//   node test/bench/trace.ts [--quick] [--device cpu] [--backend cpu] [--samples N] [mlp-5] [resnet-20] [vgg-11]
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { dataOptions } from "../../schema/options/data.ts";
import { silent } from "../../schema/progress.ts";
import { formatTable } from "../../server/cli/format-table.ts";
import { loadDataset } from "../../server/datasets/index.ts";
import { checkpointInputs, openImported, planImport } from "../../server/models/imported/index.ts";
import { openDraft } from "../../server/store/folder.ts";
import { interplayJson } from "../interplay.ts";

const MODELS = {
  "mlp-5": { checkpoints: 21, samples: 20, tries: 200, target: 800, forwardTarget: 2 },
  "resnet-20": { checkpoints: 21, samples: 20, tries: 5, target: 40, forwardTarget: 2 },
  "vgg-11": { checkpoints: 11, samples: 10, tries: 2, target: 5, forwardTarget: 1 },
};
const [PLAYERS, MASKS] = [10, 1024];

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    quick: { type: "boolean", default: false },
    samples: { type: "string" },
    device: { type: "string", default: "cpu" },
    backend: { type: "string", default: "cpu" },
  },
});

function python(...args) {
  const script = fileURLToPath(new URL("trace.py", import.meta.url));
  return execFileSync(process.env.PYTHON ?? "python3", [script, ...args.map(String)], { encoding: "utf8" });
}

async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** The best time of one game's masked passes, as on the PyTorch side. */
async function maskedPasses(folder, epoch, tries) {
  const checkpoints = join(folder, `epoch-${epoch}.onnx`);
  const context = { cache: folder, reporter: silent, inputs: await checkpointInputs(checkpoints) };
  const dataset = await loadDataset(dataOptions.parse({ data: join(folder, "data.npz") }), context);
  const draft = openDraft(join(folder, "model"));
  await (await planImport({ checkpoints, backend: flags.backend }, dataset)).build(draft, silent);
  using model = await openImported(draft, dataset, flags.backend);
  const { name: layer } = model.layers.find(({ module }) => module === "front");
  const { inputs } = dataset.sample(0);
  const origin = await model.feature(epoch, inputs, layer);
  const shifts = new Float32Array(PLAYERS * origin.length).map((_, at) => Math.sin(at) / PLAYERS);
  const weights = new Float32Array(MASKS * PLAYERS).map((_, at) => (Math.floor(at / PLAYERS) >> (at % PLAYERS)) & 1);
  const times = [];
  while (times.length <= tries) {
    times.push(await seconds(() => model.outputs(epoch, { inputs, layer, origin, shifts, weights, count: MASKS })));
  }
  return Math.min(...times);
}

async function compare(name, folder) {
  const { tries, target, forwardTarget, ...full } = MODELS[name];
  const { checkpoints, samples } = flags.quick
    ? { checkpoints: 11, samples: 1 }
    : { ...full, samples: Number(flags.samples ?? full.samples) };
  python("export", name, folder, "--checkpoints", checkpoints);
  const size = ["--checkpoints", checkpoints, "--samples", samples, "--steps", flags.quick ? 500 : 10_000];
  const torch = JSON.parse(python("time", name, folder, ...size, "--tries", tries, "--device", flags.device));
  const trace = ["trace", "--checkpoints", folder, "--data", join(folder, "data.npz"), "--layer", "front"];
  const settings = ["--samples", samples, "--heatmaps", 0, "--backend", flags.backend];
  const total = await seconds(() => interplayJson([...trace, ...settings, "--store", join(folder, "store")]));
  const forward = await maskedPasses(folder, checkpoints - 1, tries);
  const row = (work, theirs, ours, aim) => ({
    model: name,
    work,
    "PyTorch, s": theirs,
    "Interplay, s": ours,
    ratio: Number((theirs / ours).toPrecision(3)),
    target: aim,
  });
  return [
    row(`trace of ${checkpoints * samples} games`, torch.total, total, flags.quick ? undefined : target),
    row(`${MASKS} masked passes`, torch.forward, forward, forwardTarget),
  ];
}

const rows = [];
for (const name of positionals.length > 0 ? positionals : Object.keys(MODELS)) {
  const folder = mkdtempSync(join(tmpdir(), "interplay-bench-"));
  try {
    rows.push(...(await compare(name, folder)));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
console.log(formatTable(rows));
console.log("PyTorch's trace is one timed game scaled to all, plus its features, PCA and scores; it stores nothing.");
console.log("Interplay's is the whole command, from its start to a published run.");
