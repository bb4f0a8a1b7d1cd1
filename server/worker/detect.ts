import { commandOf } from "../../schema/options/command.ts";
import { dataOptions } from "../../schema/options/data.ts";
import { type DetectOptions, type DetectSettings, detectOptions } from "../../schema/options/detect.ts";
import { parseOptions } from "../../schema/options/parse.ts";
import type { RunPlan } from "../../schema/runs.ts";
import type { TaskContext, Tasks } from "../../schema/tasks.ts";
import { DETECT_VERSION, type Detected, detect } from "../analysis/detect/detect.ts";
import { findingRows } from "../analysis/detect/rows.ts";
import type { Dataset } from "../datasets/dataset.ts";
import { loadDataset, openDataset } from "../datasets/index.ts";
import { NAMED_DATASETS } from "../datasets/named.ts";
import { SYNTHETIC_FUNCTIONS } from "../datasets/synthetic.ts";
import { scoped } from "../math/matrices.ts";
import { checkTable } from "../models/detect/table.ts";
import type { Runtime } from "../models/model.ts";
import { openFolder } from "../store/folder.ts";
import { hasRun, RUN_PLAN, runIdOf } from "../store/manifest.ts";
import { ensure, starting } from "../store/publish.ts";
import { datasetColumns } from "./dataset-columns.ts";
import { onDraft } from "./on-draft.ts";
import type { Workshop } from "./workshop.ts";

interface DetectPlan extends RunPlan {
  identity: { version: number; dataset: string; backend: string; settings: DetectSettings; repeats: number };
  trueSets: string[][];
}

/** The networks are too small for a GPU or for libtensorflow to gain anything, so they have a kernel of their own. */
const RUNTIME: Runtime = { backend: "wasm", device: "CPU" };

const repeatFile = (repeat: number): string => `repeat-${repeat}.cbor`;

/** A test function's sets, where its own target is predicted from all its columns. */
function trueSetsOf({ data = "", target = "y", exclude }: DetectOptions): string[][] {
  const from = NAMED_DATASETS[data]?.from;
  return from && "formula" in from && target === "y" && exclude.length === 0
    ? SYNTHETIC_FUNCTIONS[from.formula].trueSets
    : [];
}

function planRun(options: DetectOptions, dataset: Dataset): DetectPlan {
  const { method, cutoff, repeats, steps, seed } = options;
  const settings = { method, cutoff, mainEffects: method === "nid" && options.mainEffects, steps, seed };
  return {
    identity: { version: DETECT_VERSION, dataset: dataset.hash, backend: RUNTIME.backend, settings, repeats },
    dataset: dataset.hash,
    epochs: [],
    trueSets: trueSetsOf(options),
    row: {
      parent_run_id: null,
      name: options.name ?? `${method} on ${dataset.name}`,
      kind: "detect",
      model: method === "probe" ? "silu-mlp" : settings.mainEffects ? "mlp-m" : "mlp",
      ...datasetColumns(dataset),
      layer: null,
      players: null,
      basis: null,
      ...RUNTIME,
      residual: null,
      settings: JSON.stringify({
        ...settings,
        repeats,
        columns: dataset.units?.map(({ name }) => name),
        trainRows: dataset.train.length,
        testRows: dataset.test.length,
      }),
      command: commandOf("detect", detectOptions, options),
    },
  };
}

export async function prepareDetect(
  { layout }: Workshop,
  { options }: Tasks["prepareDetect"]["input"],
  { reporter }: TaskContext,
): Promise<Tasks["prepareDetect"]["output"]> {
  const reading = { ...parseOptions(dataOptions, { data: options.data }), ...options };
  const dataset = await loadDataset(reading, { cache: layout.cache, reporter });
  checkTable(dataset);
  if (options.backend !== "auto" && options.backend !== RUNTIME.backend)
    reporter.note(`Detection has a ${RUNTIME.backend} kernel of its own, and does not use ${options.backend}.`);
  const plan = planRun(options, dataset);
  const runId = runIdOf(plan);
  const reused = hasRun(layout, runId);
  await starting(layout, "runs", runId, async (draft) => {
    await draft.write(RUN_PLAN, plan);
    await ensure(layout, "datasets", dataset.hash, (data) => dataset.save(data));
  });
  return { runId, reused, backend: RUNTIME.backend };
}

export function detectRepeat(
  workshop: Workshop,
  { runId, repeat }: Tasks["detectRepeat"]["input"],
  { reporter }: TaskContext,
): Promise<null> {
  return onDraft<DetectPlan>(workshop, runId, async (draft, { identity }) => {
    if (draft.has(repeatFile(repeat))) return;
    const dataset = await openDataset(openFolder(workshop.layout.published("datasets", identity.dataset)));
    const onProgress = (done: number): void => reporter.progress({ stage: "detecting", done, total: 1 });
    await draft.write(
      repeatFile(repeat),
      scoped(() => detect(dataset, identity.settings, repeat, onProgress)),
    );
  });
}

export function publishDetect(workshop: Workshop, { runId }: Tasks["publishDetect"]["input"]): Promise<null> {
  return onDraft<DetectPlan>(workshop, runId, async (draft, { trueSets, ...plan }) => {
    const { writeRun } = await import("../store/run-writer.ts");
    const { repeats } = plan.identity;
    const parts = await Promise.all(
      Array.from({ length: repeats }, (_, repeat) => draft.read<Detected>(repeatFile(repeat))),
    );
    const detections = parts.flatMap((part) => part.detections);
    await writeRun(workshop.layout, plan, [
      ...parts,
      { findings: findingRows(detections, repeats), true_sets: trueSets.map((features) => ({ features })) },
    ]);
  });
}
