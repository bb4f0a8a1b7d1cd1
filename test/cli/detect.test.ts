import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { detectOptions } from "../../schema/options/detect.ts";
import { tableText } from "../bench/detect-functions.ts";
import { interplay, interplayJson } from "../interplay.ts";
import { scratch } from "../scratch.ts";

const folder = scratch();
const store = ["--store", join(folder, "store")];
const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

function table(name, formula, rows) {
  writeFileSync(join(folder, name), tableText(formula, rows));
  return ["--data", join(folder, name), "--target", "y", ...store];
}

const xor = table("xor.csv", { columns: 3, evaluate: (x) => (x[1] * x[3] > 0 ? "same" : "other") }, 600);

it("ranks over repeats, serves the run in GraphQL, and finds it again", async () => {
  const command = ["detect", ...xor, "--repeats", 2, "--steps", 150];
  const result = await interplayJson(command);
  expect(result).toMatchObject({ interacting: true, pairs: { length: 3 }, fits: { length: 2 } });
  expect(result.interactions[0]).toMatchObject({ features: ["x1", "x3"], kept: true, found: 1 });
  expect(result.interactions[0].spread).toBeGreaterThan(0);

  const query = `{ run(id: "${result.runId}") {
    verdict findings(ranking: ANY_ORDER, kept: true) { features } cutoffs { k } jointEffects { explainedClass }
    detections(ranking: PAIRWISE, features: ["x3"], maxRank: 1) { repeat features } } }`;
  const { run } = (await interplayJson(["query", query, ...store])).data;
  expect(run).toMatchObject({ verdict: result.verdict, findings: [{ features: ["x1", "x3"] }] });
  expect(run.detections).toEqual([0, 1].map((repeat) => ({ repeat, features: ["x1", "x3"] })));
  expect(run.cutoffs.filter(({ k }) => k === 0)).toHaveLength(2);
  expect(run.jointEffects[0].explainedClass).toBe("same");

  const again = await interplay([...command, "--backend", "webgpu"]);
  expect(again.stderr).toContain("does not use webgpu");
  expect(again.stderr).toContain("already has this run");
  expect(again.stdout).toMatch(/x1 × x3 .*100% +yes/);
});

it("names the strongest pairs as unconfirmed where it finds no interaction", async () => {
  const sum = table("sum.csv", { columns: 3, evaluate: (x) => x[1] + x[2] }, 200);
  const { stdout } = await interplay(["detect", ...sum, "--steps", 20]);
  expect(stdout).toMatch(/No interaction was found.*may be noise.* x\d × x\d /s);
});

it("stores a test function's true sets, and keeps nothing either way with no cutoff", async () => {
  const options = ["--data", "f10", "--limit", 100, "--method", "nid", "--steps", 20, "--no-cutoff"];
  const { runId, interactions } = await interplayJson(["detect", ...options, ...store]);
  expect(new Set(interactions.map(({ kept }) => kept))).toEqual(new Set([null]));
  const sets = await interplayJson(["sql", `FROM true_sets WHERE run_id = '${runId}'`, ...store]);
  expect(sets.map(({ features }) => features.join())).toEqual(["x1,x2", "x3,x5,x7", "x4,x5", "x7,x9"]);
});

it("ranks a traced MLP's checkpoints, for the join in the docs", async () => {
  await interplayJson(["trace", ...xor, "--players", "inputs", "--epochs", 8, "--every", 4, "--name", "traced"]);
  await interplayJson(["detect", "--run", "traced", ...store]);
  const [, sql] = read("docs/detect.md").match(/```sql\n([^`]+)```/);
  const rows = await interplayJson(["sql", sql, ...store]);
  expect(rows.map(({ epoch }) => epoch)).toEqual([8, 8, 8, 4, 4, 4, 0, 0, 0]);
  expect(rows[0].features).toEqual(["x1", "x3"]);
  expect(rows[0].utility).toBeGreaterThan(2 * Math.max(rows[1].utility, rows[2].utility, rows[6].utility));
});

describe("refuses", () => {
  const evaluate = (x) => x[1] + x[1] ** 2;
  it.each([
    ["no data", store, "Give either --data"],
    ["one column", table("narrow.csv", { columns: 1, evaluate }, 100), "takes two columns"],
    ["too many columns", table("wide.csv", { columns: 501, evaluate }, 60), "up to 500 columns, not 501"],
    ["too few rows", table("short.csv", { columns: 3, evaluate }, 30), "needs 40 training and 10 held-out rows"],
  ])("%s", async (_, options, message) => {
    const { status, stderr } = await interplay(["detect", ...options]);
    expect(stderr).toContain(message);
    expect(status).toBe(2);
  });
});

it("has a study of fourteen data sets by both methods", () => {
  const runs = JSON.parse(read("data/studies/nid.json")).runs.map(({ command: _, ...run }) => detectOptions.parse(run));
  expect(new Set(runs.map(({ data, method }) => `${data} ${method}`)).size).toBe(28);
});
