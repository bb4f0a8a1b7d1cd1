import * as tf from "@tensorflow/tfjs-core";
import { test } from "vitest";
import { Random } from "../../server/math/random.ts";
import { batchNorm } from "../../server/models/network/batch-norm.ts";
import { relu, sequence, sum } from "../../server/models/network/block.ts";
import { convolution } from "../../server/models/network/convolution.ts";
import { Network } from "../../server/models/network/network.ts";
import { atLeast, globalMean, maxPool } from "../../server/models/network/pooling.ts";
import { requireBackend } from "./backends.ts";
import { expectClose } from "./close.ts";

// Every part of VGG-11 and ResNet-20, in a network that an emulated GPU runs in seconds.
const parts = new Network(
  {
    input: sequence(),
    first: sequence(atLeast(8), convolution(4), batchNorm, relu, maxPool),
    residual: sum(convolution(8, { stride: 2 }), convolution(8, { size: 1, stride: 2 })),
    output: globalMean,
  },
  [6, 6, 3],
);

async function outputsAndGradients(network, batchShape) {
  const random = new Random("blocks");
  const noise = (shape) =>
    tf.tensor(
      new Float32Array(tf.util.sizeFromShape(shape)).map(() => random.normal()),
      shape,
    );
  const pass = {
    training: true,
    weights: network.weights.upload(network.weights.initial(random)),
    statistics: [],
    gradients: [],
  };
  const { y, back } = network.differentiate(noise(batchShape), pass);
  const results = [];
  for (const tensor of [y, back(noise(y.shape))(), ...pass.gradients]) results.push(await tensor.data());
  return results;
}

async function expectAsOnWasm(context, backend, ...given) {
  await requireBackend(context, "wasm");
  const expected = await outputsAndGradients(...given);
  await requireBackend(context, backend);
  for (const [index, values] of (await outputsAndGradients(...given)).entries()) expectClose(values, expected[index]);
}

test.for(["cpu", "webgpu"])("%s differentiates the parts of the image networks as wasm does", (backend, context) =>
  expectAsOnWasm(context, backend, parts, [40, 6, 6, 3]),
);

test.for([
  { shape: [4, 6, 100], stride: 1 },
  { shape: [5, 4, 100], stride: 1 },
  { shape: [5, 6, 100], stride: 2 },
  { shape: [5, 6, 9], stride: 1 },
  { shape: [5, 6, 2], stride: 1 },
])("each of cpu's ways to convolve gives wasm's values and gradients: %j", async ({ shape, stride }, context) => {
  const alone = new Network({ input: sequence(), output: convolution(7, { stride }) }, shape);
  await expectAsOnWasm(context, "cpu", alone, [3, ...shape]);
});
