import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { dataOptions } from "../../../schema/options/data.ts";
import { modelOptions } from "../../../schema/options/model.ts";
import { silent } from "../../../schema/progress.ts";
import { loadDataset } from "../../../server/datasets/index.ts";
import { checkpointInputs, openImported, planImport } from "../../../server/models/imported/index.ts";
import { decodeModel, encodeModel } from "../../../server/models/onnx/proto.ts";
import { openDraft } from "../../../server/store/folder.ts";
import { scratch } from "../../scratch.ts";

export const fixture = (...parts) => join(fileURLToPath(new URL("../../fixtures/imported", import.meta.url)), ...parts);
export const expectedOf = (name) => JSON.parse(readFileSync(fixture(name, "expected.json"), "utf8"));

/** Every row is a training row, and a test row too. */
export async function plan(checkpoints, data, options = {}) {
  const context = { cache: scratch(), reporter: silent, inputs: await checkpointInputs(checkpoints) };
  const dataset = await loadDataset(dataOptions.parse({ data, testData: data }), context);
  return { dataset, planned: await planImport({ ...modelOptions.parse({ checkpoints }), ...options }, dataset) };
}

export async function open(checkpoints, data, { backend = "auto", ...options } = {}) {
  const { dataset, planned } = await plan(checkpoints, data, options);
  const draft = openDraft(join(scratch(), "model"));
  await planned.build(draft, silent);
  return { dataset, model: await openImported(draft, dataset, backend) };
}

/** The fixtures' game: player i owns every third entry of the feature, and mask m zeroes the players of its bits. */
export function zeroing(inputs, layer, origin) {
  const shifts = new Float32Array(3 * origin.length);
  for (const [at, value] of origin.entries()) shifts[(at % 3) * origin.length + at] = -value;
  const weights = new Float32Array(24).map((_, at) => (Math.floor(at / 3) >> (at % 3)) & 1);
  return { inputs, layer, origin, shifts, weights, count: 8 };
}

/** A copy of a fixture's folder, to damage. */
export function copyOf(name) {
  const folder = join(scratch(), name);
  cpSync(fixture(name), folder, { recursive: true });
  return folder;
}

export function editOnnx(path, edit) {
  const model = decodeModel(readFileSync(path));
  edit(model.graph, model);
  writeFileSync(path, encodeModel(model));
}
