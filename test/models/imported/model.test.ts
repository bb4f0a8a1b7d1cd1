import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { providerFault } from "../../../server/models/imported/onnx/runtime.ts";
import { nodeOf } from "../../../server/models/onnx/rewrite.ts";
import { skipIfMissing } from "../../requirements.ts";
import { expectClose } from "../close.ts";
import { copyOf, editOnnx, expectedOf, fixture, open, zeroing } from "./fixtures.ts";

// Each was exported by PyTorch, whose own answers lie beside it; float16 weights were rounded before it answered.
const EXPORTS = {
  resnet: "cut inside a block",
  "resnet-dynamo": "from dynamo, with external data and a batch of 1",
  "resnet-half": "in float16, with a batch of 4 and a final softmax",
  "resnet-last": "with its channels last and a final log-softmax",
  lstm: "with time first and a batch of 1",
  transformer: "with an attention mask",
  "transformer-dynamo": "from dynamo, with a batch of 1",
  gru: "on packed sentences",
  vit: "with a batch of 2 on its second axis",
};

describe.each(Object.entries(EXPORTS))("%s, %s", async (name) => {
  const { cut, epochs } = expectedOf(name);
  const { model, dataset } = await open(fixture(name), fixture(name, "data.npz"));
  const { inputs } = dataset.sample(0);
  const tolerance = name === "resnet-half" ? 2e-3 : 1e-4;

  test("has its epochs in numeric order, with PyTorch's losses", () => {
    expect(model.checkpoints.map(({ epoch }) => epoch)).toEqual(epochs.map(({ epoch }) => epoch));
    expectClose(
      model.checkpoints.map(({ trainLoss }) => trainLoss),
      epochs.map(({ loss }) => loss),
      tolerance,
    );
  });

  test.each(epochs)("gives PyTorch's logits at epoch $epoch", async ({ epoch, logits }) => {
    expectClose(await model.predict(epoch, dataset.batch([0, 1, 2, 3, 4])), logits, tolerance);
  });

  test.each(epochs)("gives PyTorch's masked logits at epoch $epoch", async ({ epoch, masked }) => {
    const { name: layer } = model.layers.find(({ module }) => module === cut);
    const batch = zeroing(inputs, layer, await model.feature(epoch, inputs, layer));
    expectClose(await model.outputs(epoch, batch), masked, tolerance);
  });

  test.each(epochs)("gives PyTorch's logits for the mean input at epoch $epoch", async ({ epoch, baseline }) => {
    const [origin, none] = [await model.baseline(epoch, inputs), new Float32Array(0)];
    const batch = { inputs, layer: model.entry, origin, shifts: none, weights: none, count: 1 };
    expectClose(await model.outputs(epoch, batch), baseline, tolerance);
  });
});

test("WebGPU gives PyTorch's masked logits", async (context) => {
  // Chromium's software adapter stands in where there is no GPU.
  const driver = "/usr/lib/chromium/vk_swiftshader_icd.json";
  if (existsSync(driver)) process.env.VK_DRIVER_FILES ??= driver;
  skipIfMissing(context, await providerFault("webgpu"));
  const { cut, epochs } = expectedOf("resnet");
  const { epoch, masked } = epochs.at(-1);
  const path = fixture("resnet", `epoch-${epoch}.onnx`);
  const { model, dataset } = await open(path, fixture("resnet", "data.npz"), { backend: "webgpu" });
  const { inputs } = dataset.sample(0);
  const { name: layer } = model.layers.find(({ module }) => module === cut);
  expect(model.runtime.backend).toBe("webgpu");
  expectClose(await model.outputs(epoch, zeroing(inputs, layer, await model.feature(epoch, inputs, layer))), masked);
  model[Symbol.dispose]();
});

test("large weights, which are read in place, give the product that they should", async () => {
  const [inputs, hidden] = [192, 100];
  const matrix = (name, rows, columns) => {
    const values = new Float32Array(rows * columns).map((_, at) => Math.sin(at));
    return { name, dims: [rows, columns], dataType: 1, rawData: new Uint8Array(values.buffer), values };
  };
  const weights = [matrix("first", inputs, hidden), matrix("second", hidden, 3)];
  const path = join(copyOf("resnet"), "epoch-10.onnx");
  editOnnx(path, (graph) => {
    const products = [nodeOf("MatMul", ["flat", "first"], ["h"]), nodeOf("MatMul", ["h", "second"], ["z"])];
    Object.assign(graph, {
      node: [nodeOf("Flatten", ["x"], ["flat"]), ...products],
      initializer: weights,
      output: [{ name: "z" }],
    });
  });
  const { model, dataset } = await open(path, fixture("resnet", "data.npz"));
  const times = (x, { dims: [, columns], values }) =>
    Array.from({ length: columns }, (_, column) =>
      x.reduce((sum, value, row) => sum + value * values[row * columns + column], 0),
    );
  expectClose(
    await model.predict(10, dataset.batch([0])),
    weights.reduce(times, [...dataset.sample(0).inputs.x.values]),
    1e-3,
  );
});
