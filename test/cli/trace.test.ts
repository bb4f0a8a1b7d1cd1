import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { openDataset } from "../../server/datasets/index.ts";
import { openModel } from "../../server/models/index.ts";
import { openFolder } from "../../server/store/folder.ts";
import { Layout } from "../../server/store/layout.ts";
import { readManifest } from "../../server/store/manifest.ts";
import { interplay, interplayJson } from "../interplay.ts";
import { scratch } from "../scratch.ts";
import { contentOf, filesIn, flags, QUICK, sql, trace, writeTable } from "../tables.ts";

const data = writeTable(scratch());
const store = scratch();
let runId;
let content;

beforeAll(async () => {
  runId = await trace({ data, store });
  content = await contentOf(store);
});

async function open(id) {
  const layout = new Layout(store);
  const needs = readManifest(layout, id);
  const dataset = await openDataset(openFolder(layout.published("datasets", needs.dataset)));
  return { dataset, model: await openModel(openFolder(layout.published("models", needs.model)), dataset, "wasm") };
}

function logOddsOf(logits, label) {
  if (logits.length === 1) return label ? logits[0] : -logits[0];
  return logits[label] - logits[1 - label];
}

test("a game's output is the model's real output, and the baseline and Shapley values add up to it", async () => {
  const { model, dataset } = await open(runId);
  const games = await sql(
    store,
    `SELECT sample_id, epoch, key, output, baseline + sum(value) AS total
    FROM games JOIN shapley USING (run_id, sample_id, epoch) JOIN samples USING (run_id, sample_id)
    WHERE run_id = '${runId}' GROUP BY sample_id, epoch, key, output, baseline`,
  );
  expect(games).toHaveLength(4 * 5);
  for (const { sample_id, epoch, key, output, total } of games) {
    expect(output).toBeCloseTo(
      logOddsOf(await model.predict(epoch, dataset.batch([sample_id])), dataset.targets[sample_id]),
      4,
    );
    expect(total).toBeCloseTo(output, 9);
    expect(key).toBe(`r${sample_id}`);
  }
});

test("the same seed gives the same tables, wherever the file lies", async () => {
  const other = scratch();
  expect(await trace({ data: writeTable(scratch()), store: other, name: "renamed" })).toBe(runId);
  expect(await contentOf(other)).toEqual(content);
});

test("repeating the command finds the run, and prints its quality, interactions and groups", async () => {
  const before = filesIn(store);
  const { stdout, stderr } = await interplay(["trace", ...flags({ ...QUICK, data, store })]);
  expect(stderr).toContain("already has this run");
  expect(stdout).toMatch(
    /Test accuracy [\d.]+%.*commonest class gives [\d.]+%.*strongest interactions.* r\d+ +(up|down) +(AND|OR).* C\d, C\d.*reliable +[\d.]+ +[\d.]+ to/s,
  );
  expect(filesIn(store)).toEqual(before);
});

test("input players of a regression: every output is the model's on that masked row", async () => {
  const id = await trace({ data, store, target: "y", exclude: "sign", playerColumns: "colour,A", rows: "3,5" });
  const { model, dataset } = await open(id);
  const [{ outputs, names }] = await sql(
    store,
    `SELECT outputs, (SELECT list(name ORDER BY player) FROM components c
    WHERE c.run_id = g.run_id AND sample_id = 5) AS names FROM games g WHERE run_id = '${id}' AND sample_id = 5 AND epoch = 4`,
  );
  expect(names).toEqual(["a", "colour"]);
  for (const mask of [0, 1, 2, 3]) {
    const { x } = dataset.batch([5]);
    const values = x.values.slice();
    for (const [player, name] of names.entries()) {
      const { entries } = dataset.units.find((unit) => unit.name === name);
      if (!((mask >> player) & 1)) for (const at of entries) values[at] = dataset.baseline[at];
    }
    expect(outputs[mask]).toBeCloseTo((await model.predict(4, { x: { ...x, values } }))[0], 4);
  }
});

test("other samples, class, basis and residual reuse the model; it goes with the last run that needs it", async () => {
  const own = scratch();
  const first = await trace({ data, store: own, epochs: 1, every: 1 });
  const second = await trace({
    data,
    store: own,
    epochs: 1,
    every: 1,
    basis: "shared",
    residual: "drop",
    split: "both",
    misclassified: true,
    class: "up",
    name: "second",
  });
  expect(readdirSync(join(own, "models"))).toHaveLength(1);
  const samples = await sql(own, `FROM samples WHERE run_id = '${second}'`);
  expect(samples).toHaveLength(4);
  expect(new Set(samples.map(({ basis_id }) => basis_id)).size).toBe(1);
  for (const sample of samples)
    expect(sample).toMatchObject({ explained_class: "up", prediction: sample.label === "up" ? "down" : "up" });

  expect(await interplayJson(["remove", first, "--store", own])).toMatchObject({ model: false, dataset: false });
  expect((await interplayJson(["runs", "--store", own])).runs).toMatchObject([{ runId: second, name: "second" }]);
  expect(await interplayJson(["remove", "second", "--store", own])).toMatchObject({ model: true, dataset: true });
  expect(filesIn(own)).toEqual([]);
});

test("clean deletes what failed work left, and nothing that a run needs", async () => {
  const needed = filesIn(store);
  const { stderr } = await interplay([
    "trace",
    ...flags({ data: "mnist", limit: 20, model: "mlp-5", epochs: 1, layer: "input", backend: "wasm", store }),
  ]);
  expect(stderr).toMatch(/has no components/);
  expect(await interplayJson(["clean", "--store", store])).toEqual({ unfinished: 1, models: 1, datasets: 1 });
  expect(filesIn(store)).toEqual(needed);
  expect((await interplay(["clean", "--store", scratch()])).stderr).toMatch(/is no store/);
});

describe("bad input gets one sentence and leaves the store as it was", () => {
  const file = (name, text) => {
    const path = join(scratch(), name);
    writeFileSync(path, text);
    return path;
  };
  const plain = { exclude: undefined, id: undefined };
  test.each([
    [{ target: "sing" }, /no .*"sing".*"sign"/],
    [{ layer: "dense9" }, /no layer "dense9"/],
    [{ class: "sideways" }, /no class "sideways"/],
    [{ components: 21 }, /--components cannot be 21/],
    [{ rows: "7,900" }, /no row 900/],
    [{ ...plain, data: file("empty.csv", "") }, /empty/],
    [
      { ...plain, data: file("one.csv", `a,sign\n${Array.from({ length: 30 }, (_, a) => `${a % 7},up`).join("\n")}`) },
      /one|single/,
    ],
    [{ learningRate: 1e30 }, /diverged/],
    [{ queue: "http://localhost" }, /--queue cannot be/],
  ])("%j", async (options, message) => {
    const before = filesIn(store);
    const { status, stdout, stderr } = await interplay(["trace", ...flags({ ...QUICK, data, store, ...options })]);
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(stderr.trim().split("\n").at(-1)).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
    if (!options.learningRate) expect(stderr).not.toMatch(/^training/m);
    expect(filesIn(store)).toEqual(before);
  });
});
