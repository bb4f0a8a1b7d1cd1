import { rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import * as tf from "@tensorflow/tfjs-core";
import { input, layers, model as modelOf, sequential } from "@tensorflow/tfjs-layers";
import { expect, test } from "vitest";
import { scratch } from "../../scratch.ts";
import { expectClose } from "../close.ts";
import { fixture, open, plan, zeroing } from "./fixtures.ts";
import { saveEpoch } from "./layers-model.ts";

const [images, sentences] = [fixture("resnet-last", "data.npz"), fixture("transformer", "data.npz")];
const tensorOf = ({ values, shape }) => tf.tensor(values, shape);
const softmaxOf = (values) => tf.softmax(tf.tensor(Float32Array.from(values), [values.length / 3, 3])).dataSync();

function residual() {
  const x = input({ shape: [8, 8, 3] });
  const convolution = { filters: 3, kernelSize: 3, padding: "same", activation: "relu" };
  const inner = layers.conv2d({ ...convolution, name: "inner" });
  const path = sequential({ name: "block", layers: [layers.conv2d({ ...convolution, inputShape: [8, 8, 3] })] });
  const head = [layers.globalAveragePooling2d({}), layers.dense({ units: 3, activation: "softmax" })];
  const rest = (feature, skip) =>
    head.reduce((y, layer) => layer.apply(y), layers.add().apply([path.apply(feature), skip]));
  return { network: modelOf({ inputs: x, outputs: rest(inner.apply(x), x) }), inner, rest };
}

test("a residual network, cut inside its block, gives what TensorFlow.js gives", async () => {
  const [{ network, inner, rest }, folder] = [residual(), scratch()];
  for (const epoch of [0, 1]) await saveEpoch(network, folder, epoch);
  const { model, dataset } = await open(folder, images);
  expect(model.layers).toContainEqual({ name: "inner", shape: [8, 8, 3], channels: "last" });
  expect(model.layers.some(({ name }) => name.startsWith("block/"))).toBe(true);

  const batch = dataset.batch([0, 1, 2]);
  expectClose(softmaxOf(await model.predict(1, batch)), network.predict(tensorOf(Object.values(batch)[0])).dataSync());

  const { inputs } = dataset.sample(0);
  const x = tf.expandDims(tensorOf(Object.values(inputs)[0]));
  const feature = inner.apply(x);
  const masked = [0, 1, 2, 3, 4, 5, 6, 7].map((mask) => {
    const kept = [0, 1, 2].map((channel) => 1 - ((mask >> channel) & 1));
    return [...rest(tf.mul(feature, kept), x).dataSync()];
  });
  const origin = await model.feature(1, inputs, "inner");
  expectClose(softmaxOf(await model.outputs(1, zeroing(inputs, "inner", origin))), masked);
});

test("the cpu backend is refused with the choices", async () => {
  const folder = scratch();
  for (const epoch of [0, 1]) await saveEpoch(residual().network, folder, epoch);
  await expect(plan(folder, images, { backend: "cpu" })).rejects.toThrow("choose tensorflow, webgpu or wasm");
});

test("an LSTM keeps its mask of padding, and has its baseline at the embedding", async () => {
  const embedding = layers.embedding({ name: "embedding", inputDim: 12, outputDim: 4, maskZero: true });
  const x = input({ name: "tokens", shape: [6] });
  const outputs = layers
    .dense({ units: 3 })
    .apply(layers.lstm({ units: 4, recurrentInitializer: "zeros" }).apply(embedding.apply(x)));
  const [network, folder] = [modelOf({ inputs: x, outputs }), scratch()];
  await saveEpoch(network, folder, 3);
  const { model, dataset } = await open(folder, sentences);
  const { inputs } = dataset.sample(0);
  const origin = await model.feature(3, inputs, model.entry);
  const unmasked = (await model.outputs(3, zeroing(inputs, "embedding", origin))).slice(0, 3);
  expectClose(unmasked, network.predict(tf.expandDims(tensorOf(inputs.tokens))).dataSync());

  const words = dataset.batch(dataset.train).tokens.values.filter(Boolean);
  const mean = [...tf.mean(tf.gather(embedding.getWeights()[0], words), 0).dataSync()];
  expectClose(await model.baseline(3, inputs), [mean, mean, mean, mean, ...origin.slice(16)]);
});

test.each([
  [(path) => rmSync(join(path, "weights.bin")), /model.json keeps its weights in "weights.bin", which is missing/],
  [(path) => truncateSync(join(path, "weights.bin"), 40), /model.json .* cut short/],
  [(path) => truncateSync(join(path, "model.json"), 40), /model.json is cut short/],
])("a damaged model is refused by name", async (damage, message) => {
  const folder = scratch();
  await saveEpoch(residual().network, folder, 0);
  damage(join(folder, "epoch-0"));
  await expect(plan(folder, images)).rejects.toThrow(message);
});
