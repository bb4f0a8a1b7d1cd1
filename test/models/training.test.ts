import { expect, test } from "vitest";
import { UserError } from "../../schema/errors.ts";
import { BUILT_IN_VERSION } from "../../server/models/trained.ts";
import { openDraft } from "../../server/store/folder.ts";
import { scratch } from "../scratch.ts";
import { requireBackend } from "./backends.ts";
import { MODALITY_OF, plantedDataset } from "./planted.ts";
import { planFor, trainOn } from "./train.ts";

const fingerprints = ({ model }) => model.checkpoints.map(({ epoch }) => model.fingerprint(epoch));

test.for(["mlp-5", "cnn", "text-cnn", "lstm", "pointnet"])("%s learns a planted rule", async (name) => {
  const { model } = await trainOn(plantedDataset(MODALITY_OF[name]), {
    model: name,
    epochs: name === "pointnet" ? 2 : 10,
    every: 10,
    batchSize: 8,
    learningRate: 5e-3,
  });
  const [first, last] = model.checkpoints;
  expect(last.trainLoss).toBeLessThan(first.trainLoss / 2);
  expect(last.testMetric).toBeGreaterThan(0.85);
});

test("what training gives changes only with the version in a model's hash", async () => {
  const losses = {};
  for (const name of ["mlp-5", "cnn", "text-cnn", "lstm"]) {
    const { model } = await trainOn(plantedDataset(MODALITY_OF[name], { rows: 20 }), { model: name, epochs: 2 });
    losses[name] = model.checkpoints[2].trainLoss.toFixed(4);
  }
  expect({ version: BUILT_IN_VERSION, ...losses }).toMatchInlineSnapshot(`
    {
      "cnn": "0.5915",
      "lstm": "0.6920",
      "mlp-5": "0.6755",
      "text-cnn": "0.6356",
      "version": 2,
    }
  `);
});

test("regression predicts, and is scored, in the target's own units", async () => {
  const dataset = plantedDataset("table", { rows: 200, regression: true });
  const { model } = await trainOn(dataset, { epochs: 30, every: 30 });
  const predicted = await model.predict(30, dataset.batch(dataset.test));
  const truth = Array.from(dataset.test, (row) => dataset.targets[row]);
  const mean = truth.reduce((a, b) => a + b) / truth.length;
  const squares = (guess) => truth.reduce((sum, value, index) => sum + (value - guess(index)) ** 2, 0);
  const explained = 1 - squares((index) => predicted[index]) / squares(() => mean);
  expect(explained).toBeGreaterThan(0.95);
  expect(model.checkpoints[1].testMetric).toBeCloseTo(explained, 5);
});

test("keeps epoch 0, the last, and about 21 in all", async () => {
  const epochs = async (options) => (await planFor(plantedDataset("table"), options)).epochs;
  expect(await epochs({ epochs: 3 })).toEqual([0, 1, 2, 3]);
  expect(await epochs({ epochs: 7, every: 3 })).toEqual([0, 3, 6, 7]);
  expect(await epochs({ epochs: 50 })).toHaveLength(21);
});

test("a batch norm's statistics are the data's from epoch 0 on", async () => {
  const dataset = plantedDataset("cloud", { rows: 20 });
  const { model } = await trainOn(dataset, { epochs: 1 });
  const values = [];
  for (const row of dataset.train) values.push(...(await model.feature(0, dataset.sample(row).inputs, "conv4")));
  // A ReLU keeps half the mean square of a standardised value.
  expect(values.reduce((sum, value) => sum + value ** 2, 0) / values.length).toBeCloseTo(0.5, 1);
});

test.for([
  ["wasm", "mlp-5"],
  ["wasm", "lstm"],
  ["cpu", "lstm"],
  ["cpu", "resnet-20"],
  ["tensorflow", "resnet-20"],
])("on %s, an interrupted %s resumes to the very same weights", async ([backend, name], context) => {
  await requireBackend(context, backend);
  const dataset = plantedDataset(MODALITY_OF[name], { rows: 20 });
  const options = { backend, model: name, epochs: 4, every: 3, batchSize: 8 };
  const draft = openDraft(scratch());
  const stopInThirdEpoch = ({ done }) => {
    if (done > 4) throw new Error("stopped");
  };
  await expect(trainOn(dataset, options, { draft, reporter: { progress: stopInThirdEpoch } })).rejects.toThrow(
    "stopped",
  );

  const [steps, notes] = [[], []];
  const resumed = await trainOn(dataset, options, {
    draft,
    reporter: { progress: ({ done }) => steps.push(done), note: (text) => notes.push(text) },
  });
  const straight = await trainOn(dataset, options);
  expect(notes).toEqual([expect.stringContaining("after epoch 2 of 4")]);
  expect(Math.min(...steps)).toBeGreaterThan(4);
  expect(fingerprints(resumed)).toEqual(fingerprints(straight));
  expect(resumed.model.checkpoints).toEqual(straight.model.checkpoints);
  expect(fingerprints(await trainOn(dataset, { ...options, seed: 1 }))).not.toContain(straight.model.fingerprint(4));
});

test.for([
  ["table", { learningRate: 1e4 }, /diverged in epoch \d+; use a learning rate below 10000/],
  ["table", { model: "lstm" }, /lstm does not take table data; choose mlp-5 or mlp-8/],
  ["cloud", { batchSize: 1 }, /batch size of 2 or more/],
  ["table", { backend: "cuda" }, /only ONNX checkpoints/],
])("refuses %s data with %o", async ([modality, options, message]) => {
  const error = await trainOn(plantedDataset(modality), options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UserError);
  expect(error.message).toMatch(message);
});
