import * as tf from "@tensorflow/tfjs-core";
import { expect, test } from "vitest";
import { isOutOfMemory } from "../../server/models/batches.ts";
import { evaluate } from "../../server/models/network/network.ts";
import { openTrained } from "../../server/models/trained.ts";
import { interplay, interplayJson } from "../interplay.ts";
import { skipIfMissing } from "../requirements.ts";
import { scratch } from "../scratch.ts";
import { requireBackend } from "./backends.ts";
import { disagreement, expectClose } from "./close.ts";
import { gameOf, MODALITY_OF, plantedDataset } from "./planted.ts";
import { trainOn } from "./train.ts";

const pairs = ["cpu", "tensorflow", "webgpu"].flatMap((backend) =>
  ["mlp-5", "cnn", "lstm"].map((name) => [backend, name]),
);

test.for(pairs)("%s agrees with wasm on a game of %s to 1e-4 of its range", async ([backend, name], context) => {
  await requireBackend(context, backend);
  const dataset = plantedDataset(MODALITY_OF[name]);
  const { model, draft, plan } = await trainOn(dataset, { model: name, epochs: 1 });
  const other = await openTrained(draft, dataset, backend);
  const game = await gameOf(model, 1, dataset.sample(0).inputs, plan.defaultLayer, 6);
  const actual = await other.outputs(1, game);
  expect(tf.getBackend()).toBe(backend === "cpu" ? "onnxruntime" : backend);
  const expected = await model.outputs(1, game);
  expect(tf.getBackend()).toBe("wasm");
  expect(disagreement(expected, actual)).toBeLessThan(1e-4);
});

test.for(["wasm", "cpu", "webgpu"])(
  "%s throws when its memory is full, and goes on working",
  async (backend, context) => {
    await requireBackend(context, backend);
    const outer = (side) => evaluate(() => tf.sum(tf.matMul(tf.ones([side, 1]), tf.ones([1, side]))));
    expect(await outer(backend === "cpu" ? 2 ** 23 : 2 ** 18).catch(isOutOfMemory)).toBe(true);
    expect([...(await outer(64))]).toEqual([64 * 64]);
  },
);

test("cpu serves each checkpoint its own filters, and batches of any size", async () => {
  const dataset = plantedDataset("image");
  const { model, draft } = await trainOn(dataset, { model: "cnn", epochs: 2 });
  const other = await openTrained(draft, dataset, "cpu");
  for (const [epoch, size] of [
    [0, 3],
    [2, 3],
    [2, 7],
    [0, 1],
  ]) {
    const batch = dataset.batch(dataset.ids.slice(0, size));
    expectClose(await other.predict(epoch, batch), await model.predict(epoch, batch));
  }
});

test("doctor finds every backend without help, and auto passes over a software GPU", async (context) => {
  await requireBackend(context, "tensorflow");
  await requireBackend(context, "webgpu");
  const { backends, auto } = await interplayJson(["doctor"], { env: { ...process.env, LD_PRELOAD: "" } });
  const ours = backends.filter(({ library }) => library === "TensorFlow.js");
  expect(ours.map(({ works }) => works)).toEqual([true, true, true, true]);
  skipIfMissing(context, !ours[1].details.includes("software") && "WebGPU does not run on a software adapter here");
  expect(auto).toEqual({ small: "wasm", large: "tensorflow" });
});

test.runIf(process.platform === "linux")("a backend that is asked for by name never falls back", async () => {
  const env = { ...process.env, VK_DRIVER_FILES: `${scratch()}/none.json` };
  const args = ["trace", "--data", "penguins", "--backend", "webgpu", "--store", scratch()];
  const { status, stderr } = await interplay(args, { env });
  expect(stderr).toMatch(/The webgpu backend does not work: no GPU adapter was found; install/);
  expect(status).toBe(2);
});

test("link-tensorflow names what a prefix lacks", async () => {
  const { status, stderr } = await interplay(["link-tensorflow", scratch()]);
  expect(stderr).toMatch(/has no lib\/libtensorflow\.\w+; name the folder/);
  expect(status).toBe(2);
});
