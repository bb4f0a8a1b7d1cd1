import { cpSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { layers, sequential } from "@tensorflow/tfjs-layers";
import { describe, expect, test } from "vitest";
import { interplay, interplayJson } from "../../interplay.ts";
import { scratch } from "../../scratch.ts";
import { expectClose } from "../close.ts";
import { copyOf, editOnnx, expectedOf, fixture } from "./fixtures.ts";
import { saveEpoch } from "./layers-model.ts";

const store = scratch();
const sql = (query) => interplayJson(["sql", query, "--store", store]);

async function trace(folder, ...more) {
  const data = more.includes("--data") ? [] : ["--data", join(folder, "data.npz")];
  return (await interplayJson(["trace", "--checkpoints", folder, ...data, "--store", store, ...more])).runId;
}

/** Of class 0, which is row 0's. */
const logOdds = ([own, ...others]) => own - Math.log(others.reduce((sum, logit) => sum + Math.exp(logit), 0));

describe("layers", () => {
  test("lists each cut once, with its shape and its modules", async () => {
    const { stdout } = await interplay(["layers", fixture("resnet-dynamo", "epoch-0.onnx")]);
    expect(stdout).toMatch(/^relu_3 +4×8×8 +blocks, blocks\.1, blocks\.1\.outer$/m);
    expect(stdout).toMatch(/^getitem +4×8×8 +blocks\.0\.conv1$/m);
  });

  test("says which lengths follow the input", async () => {
    const path = join(copyOf("gru"), "epoch-10.onnx");
    editOnnx(path, ({ input }) => {
      for (const { type } of input) type.tensor.shape.dim[1] = { param: "words" };
    });
    const [first] = await interplayJson(["layers", path]);
    expect(first).toEqual({ name: "/embedding/Gather_output_0", shape: [-1, 4], module: "embedding" });
  });
});

describe("a CNN's twelve checkpoints", () => {
  const { layer, components, samples } = expectedOf("cnn");
  const options = ["--layer", layer, "--components", components];

  test("agree with PyTorch and NumPy, in the run and in explain", async () => {
    const [traced, explained] = samples;
    const run = await trace(fixture("cnn"), ...options, "--rows", traced.row);
    const [stored] = await sql(`select
      (select list(variance_share order by player) from components where run_id = '${run}') as shares,
      (select list(output order by epoch) from games where run_id = '${run}') as outputs,
      (select list(baseline order by epoch) from games where run_id = '${run}') as baselines,
      (select list(value order by epoch, player) from shapley where run_id = '${run}') as shapley,
      (select any_value(shape) from heatmaps where run_id = '${run}') as heatmap`);
    expectClose(stored.shares, traced.varianceShare, 1e-3);
    expectClose(stored.outputs, traced.full, 1e-3);
    expectClose(stored.baselines, traced.empty, 1e-3);
    expectClose(stored.shapley, traced.shapley, 1e-3);
    expect(stored.heatmap).toHaveLength(2);

    const query = `{ explain(run: "${run}", row: ${explained.row}) { components { varianceShare } shapley { exact } } }`;
    const answer = await interplayJson(["query", query, "--store", store]);
    const { explain } = answer.data ?? answer;
    expectClose(
      explain.components.map(({ varianceShare }) => varianceShare),
      explained.varianceShare,
      1e-3,
    );
    expectClose(explain.shapley.exact, explained.shapley.at(-1), 1e-3);
  });

  test("make a new run when another appears", async () => {
    const folder = copyOf("cnn");
    const few = ["--layer", "4", "--components", 3, "--rows", 1, "--heatmaps", 0];
    rmSync(join(folder, "epoch-11.onnx"));
    const before = await trace(folder, ...few);
    cpSync(fixture("cnn", "epoch-11.onnx"), join(folder, "epoch-11.onnx"));
    const after = await trace(folder, ...few);
    const counts = await sql(
      `select count(*) as games from games where run_id in ('${before}', '${after}') group by run_id order by 1`,
    );
    expect(counts).toEqual([{ games: 11 }, { games: 12 }]);
  });
});

test.each([
  ["resnet-dynamo", "components"],
  ["resnet-last", "inputs"],
  ["lstm", "inputs"],
  ["transformer", "components"],
  ["resnet-half", "components"],
])("%s, with %s as players, has PyTorch's outputs", async (name, players) => {
  const { cut, epochs } = expectedOf(name);
  const run = await trace(fixture(name), "--layer", cut, "--players", players, "--components", 6, "--rows", 0);
  const games = await sql(`select baseline, output from games where run_id = '${run}' order by epoch`);
  expectClose(
    games.map(({ output }) => output),
    epochs.map(({ logits }) => logOdds(logits[0])),
    2e-3,
  );
  // Where every word is a player, the empty mask is the mean input.
  if (players === "inputs" && name !== "resnet-last") {
    expectClose(
      games.map(({ baseline }) => baseline),
      epochs.map(({ baseline }) => logOdds(baseline)),
    );
  }
});

test("one checkpoint has a shared basis and logged losses, but no trajectories", async () => {
  const losses = join(scratch(), "losses.csv");
  writeFileSync(losses, "epoch,loss,val_loss\n10,0.25,0.5\n");
  const options = ["--data", fixture("resnet", "data.npz"), "--layer", "blocks.0", "--basis", "shared", "--samples", 4];
  const run = await trace(fixture("resnet", "epoch-10.onnx"), ...options, "--losses", losses);
  const count = (table) => `(select count(*) from ${table} where run_id = '${run}') as ${table}`;
  const rows = await sql(
    `select test_loss, ${count("games")}, ${count("trajectories")} from checkpoints where run_id = '${run}'`,
  );
  expect(rows).toEqual([{ test_loss: 0.5, games: 4, trajectories: 0 }]);
});

test("TensorFlow.js checkpoints are traced", async () => {
  const hidden = layers.dense({ name: "hidden", units: 6, activation: "relu" });
  const steps = [layers.flatten({ inputShape: [3, 8, 8] }), hidden, layers.dense({ units: 3, activation: "softmax" })];
  const [network, folder] = [sequential({ layers: steps }), scratch()];
  for (const epoch of [0, 1, 2, 3]) await saveEpoch(network, folder, epoch);
  const run = await trace(folder, "--data", fixture("resnet", "data.npz"), "--layer", "hidden", "--rows", 0);
  const games = await sql(`select epoch, len(outputs) as masks from games where run_id = '${run}' order by epoch`);
  expect(games).toEqual([0, 1, 2, 3].map((epoch) => ({ epoch, masks: 8 })));
});

test.each([
  ["a wrong layer", "blocks.0.iner", () => {}, /^There is no layer "blocks.0.iner"; did you mean "blocks.0.inner"\?$/],
  ["a file that is cut short", "stem", (path) => truncateSync(path, 999), /epoch-1.onnx is cut short/],
])("%s gets one sentence", async (_, layer, damage, message) => {
  const folder = copyOf("resnet");
  damage(join(folder, "epoch-1.onnx"));
  const options = ["--checkpoints", folder, "--data", join(folder, "data.npz"), "--layer", layer, "--store", store];
  const { status, stderr } = await interplay(["trace", ...options]);
  expect(status).toBe(2);
  expect(stderr.trim().split("\n").at(-1)).toMatch(message);
});
