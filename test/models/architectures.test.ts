import * as tf from "@tensorflow/tfjs-core";
import { describe, expect, test } from "vitest";
import { ARCHITECTURES } from "../../schema/options/model.ts";
import { architectures } from "../../server/models/architectures/index.ts";
import { tryBackend } from "../../server/models/backends/index.ts";
import { kernels } from "../../server/models/backends/kernels.ts";
import { evaluate, presence, toTensor } from "../../server/models/network/network.ts";
import { Learner } from "../../server/models/training/learner.ts";
import { lossGradient } from "../../server/models/training/loss-gradient.ts";
import { optimisers } from "../../server/models/training/optimisers.ts";
import answers from "../fixtures/architectures.json";
import { BACKENDS, requireBackend } from "./backends.ts";
import { expectClose } from "./close.ts";
import { caseOf, NAMES } from "./pytorch/cases.ts";

/** On the software adapter these take minutes; blocks.test.ts runs their parts there. */
const TOO_SLOW_EMULATED = ["mlp-8", "vgg-11", "resnet-20"];

/** How far values lie from the norm and projection that answer.py gives, as a share of the norm. */
function distance(values, [norm, projection]) {
  let [squares, sum] = [0, 0];
  for (let index = 0; index < values.length; index++) {
    squares += values[index] ** 2;
    sum += values[index] * Math.sin(index);
  }
  // A gradient that batch norm cancels is nothing but rounding.
  return Math.max(Math.abs(Math.sqrt(squares) - norm), Math.abs(sum - projection)) / (norm < 1e-9 ? 1 : norm);
}

test("every architecture has a case", () => {
  expect(NAMES).toEqual(ARCHITECTURES);
  expect(Object.keys(architectures)).toEqual(ARCHITECTURES);
});

const emulated = (await tryBackend("webgpu")).device?.kind === "emulated";

describe.for(BACKENDS)("on %s", (backend) => {
  const names = NAMES.filter((name) => !(backend === "webgpu" && emulated && TOO_SLOW_EMULATED.includes(name)));
  test.for(names)("%s computes, differentiates and learns as in PyTorch", async (name, context) => {
    await requireBackend(context, backend);
    const { network, weights, x, labels, rate, steps } = caseOf(name);
    const expected = answers[name];
    const slopeOf = (outputs) => lossGradient({ kind: "classification" }, outputs, [...labels]);
    const before = tf.memory().numTensors;
    const passOver = (values, more) => ({ weights: network.weights.upload(values), present: presence(x), ...more });

    const first = tf.tidy(() => {
      const pass = passOver(weights, { training: true, statistics: [], gradients: [] });
      const { y, back } = network.differentiate(toTensor(x), pass);
      back(slopeOf(y));
      return { y, gradients: pass.gradients, statistics: pass.statistics };
    });
    await kernels().settle([first.y, ...first.gradients, ...first.statistics]);
    expectClose(await first.y.data(), expected.training, 1e-3);
    expect(first.gradients.length).toBe(expected.gradients.length);
    for (const [index, gradient] of first.gradients.entries()) {
      // A ReLU or a maximum that rounds the other way moves a gradient by far more than float32's precision.
      expect(distance(await gradient.data(), expected.gradients[index]), `weight ${index}`).toBeLessThan(0.03);
    }

    const second = tf.tidy(() => {
      const pass = passOver(weights, { training: false, statistics: first.statistics });
      const { y, back } = network.differentiate(toTensor(x), pass);
      return { y, dx: back(slopeOf(y))() };
    });
    expectClose(await second.y.data(), expected.inference, 1e-3);
    if (expected.inputGradients) {
      const dx = await second.dx.data();
      const width = dx.length / labels.length;
      const distances = expected.inputGradients.map((summary, row) =>
        distance(dx.subarray(row * width, (row + 1) * width), summary),
      );
      // Here such a rounding touches one sample alone.
      expect(distances.filter((each) => !(each < 2e-3)).length).toBeLessThanOrEqual(1);
    }
    tf.dispose([first, second]);

    const optimiser = optimisers[architectures[name].optimiser];
    const slots = Array.from({ length: optimiser.slots }, () => new Float32Array(weights.length));
    const learner = new Learner(network, optimiser, { weights: weights.slice(), slots, steps: 0 });
    for (let step = 0; step < steps; step++) await learner.step(x, slopeOf, rate);
    const { weights: learned } = await learner.read();
    learner[Symbol.dispose]();
    const trained = await evaluate(() =>
      network.infer(toTensor(x), passOver(learned, { training: true, statistics: [] })),
    );
    const change = (logits) => Array.from(logits, (logit, index) => logit - expected.training[index]);
    expectClose(change(trained), change(expected.trained), 0.03);
    expect(tf.memory().numTensors).toBe(before);
  });
});
