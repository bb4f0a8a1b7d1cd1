import * as tf from "@tensorflow/tfjs-core";
import { describe, expect, test } from "vitest";
import { ARCHITECTURES } from "../../schema/options/model.ts";
import { expectClose } from "./close.ts";
import { gameOf, MODALITY_OF, plantedDataset } from "./planted.ts";
import { trainOn } from "./train.ts";

const none = new Float32Array();
const unmasked = (inputs, layer, origin) => ({ inputs, layer, origin, shifts: none, weights: none, count: 1 });

test.for(ARCHITECTURES)("%s's head on the feature at any layer is the whole model", async (name) => {
  const dataset = plantedDataset(MODALITY_OF[name], { rows: 5 });
  const { model, plan } = await trainOn(dataset, { model: name, epochs: 1 });
  const { inputs } = dataset.sample(0);
  const whole = await model.predict(1, dataset.batch([0]));
  expect(model.layers.map((layer) => layer.name)).toContain(plan.defaultLayer);
  for (const { name: layer, shape } of model.layers) {
    const feature = await model.feature(1, inputs, layer);
    expect(feature.length).toBe(shape.reduce((size, side) => size * (side < 0 ? inputs.x.shape[0] : side), 1));
    expectClose(await model.outputs(1, unmasked(inputs, layer, feature)), whole);
  }
  model[Symbol.dispose]();
});

test.for(["mlp-5", "cnn", "resnet-20", "text-cnn", "lstm", "pointnet"])(
  "%s gives many masks, whose affine part it computes once, what it gives a few",
  async (name) => {
    const dataset = plantedDataset(MODALITY_OF[name], { rows: 5 });
    const { model } = await trainOn(dataset, { model: name, epochs: 1 });
    for (const { name: layer } of model.layers) {
      const game = await gameOf(model, 1, dataset.sample(0).inputs, layer, 2);
      const twice = { ...game, weights: Float32Array.of(...game.weights, ...game.weights), count: 8 };
      const direct = await model.outputs(1, game);
      expectClose(await model.outputs(1, twice), [...direct, ...direct]);
    }
  },
);

describe.for(["text-cnn", "lstm"])("%s", (name) => {
  const dataset = plantedDataset("text", { rows: 20 });

  test("gives a padded sentence the output that it has alone", async () => {
    const { model } = await trainOn(dataset, { model: name, epochs: 1 });
    const batch = dataset.batch(dataset.ids);
    expect(batch.x.values).toContain(0);
    const alone = [];
    for (const row of dataset.ids) alone.push(...(await model.predict(1, dataset.batch([row]))));
    expectClose(await model.predict(1, batch), alone);
  });

  test("has the training words' mean embedding as its baseline", async () => {
    const { model } = await trainOn(dataset, { model: name, epochs: 1 });
    const words = [];
    for (const row of dataset.train) words.push(...(await model.feature(1, dataset.sample(row).inputs, model.entry)));
    const mean = new Array(100).fill(0);
    for (const [index, value] of words.entries()) mean[index % 100] += value / (words.length / 100);
    const inputs = { x: { shape: [2], values: Int32Array.of(3, 4) } };
    expectClose(await model.baseline(1, inputs), [...mean, ...mean]);
  });
});

describe("an MLP", () => {
  const dataset = plantedDataset("table", { regression: true });
  const { inputs } = dataset.sample(0);

  test("evaluates masks as the inputs that they stand for", async () => {
    const { model } = await trainOn(dataset, { epochs: 1 });
    const game = await gameOf(model, 1, inputs, model.entry, 3);
    const values = new Float32Array(8 * 6).map((_, at) => {
      const [mask, column] = [Math.floor(at / 6), at % 6];
      return [0, 1, 2].reduce((sum, i) => sum + ((mask >> i) & 1) * game.shifts[i * 6 + column], game.origin[column]);
    });
    const offset = (outputs) => outputs.map((output) => output - 5000);
    expectClose(offset(await model.outputs(1, game)), offset(await model.predict(1, { x: { shape: [8, 6], values } })));
    const last = await model.feature(1, { x: { shape: [6], values: values.slice(-6) } }, "dense3");
    expectClose((await model.features(1, game, "dense3")).slice(-100), last);
  });

  test("leaves no tensor behind", async () => {
    await trainOn(dataset, { epochs: 1 });
    const before = tf.memory().numTensors;
    const { model } = await trainOn(dataset, { epochs: 2 });
    for (const epoch of [0, 1, 2, 0]) await model.outputs(epoch, await gameOf(model, epoch, inputs, "dense2", 4));
    model[Symbol.dispose]();
    expect(tf.memory().numTensors).toBe(before);
  });

  test("names the layers when asked for one that it lacks", async () => {
    const { model } = await trainOn(dataset, { epochs: 1 });
    await expect(model.feature(1, inputs, "dense9")).rejects.toThrow(/no layer "dense9".*"dense4"/);
  });
});

test("PointNet's gradients at its cut match finite differences", async () => {
  const dataset = plantedDataset("cloud", { rows: 10 });
  const { model } = await trainOn(dataset, { epochs: 3 });
  const directions = new Float32Array(2 * 48).map((_, at) => Math.cos(at));
  const gradients = await model.gradients(3, dataset.batch([0, 1]), "transform", directions);
  const { x } = dataset.sample(1).inputs;
  const step = 2e-3;
  const moved = async (at, by) => {
    const feature = await model.feature(3, { x: { ...x, values: x.values.with(at, x.values[at] + by) } }, "transform");
    return feature.reduce((sum, value, index) => sum + value * directions[48 + index], 0);
  };
  const slopes = [];
  for (const at of x.values.keys()) slopes.push(((await moved(at, step)) - (await moved(at, -step))) / (2 * step));
  expectClose(gradients.subarray(48), slopes, 0.01);
});
