import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { tableOf } from "../../server/models/detect/table.ts";
import { tableText } from "../bench/detect-functions.ts";
import { load, timedDetection } from "../bench/detect-run.ts";
import { scratch } from "../scratch.ts";

async function detectIn(formula, settings, options = {}) {
  const data = join(scratch(), "table.csv");
  writeFileSync(data, tableText(formula, 1500));
  const result = timedDetection(await load({ data, target: "y", ...options }), settings);
  const kept = result.sets.filter((set) => set.kept).map(({ features }) => features.join());
  return { ...result, kept: kept.sort(), fit: result.fits[0] };
}

const positive = (random) => random.uniform(0.01, 1);
const additive = { columns: 3, draw: positive, evaluate: (x) => Math.log(x[1] * x[2]) + x[3] ** 2 };

describe.each([
  { method: "probe", steps: 300 },
  { method: "nid", steps: 800 },
])("$method", (settings) => {
  it("keeps the planted sets and no others", async () => {
    const planted = { columns: 6, noise: 0.05, evaluate: (x) => x[1] * x[2] + 2 * x[3] * x[4] * x[5] + x[6] ** 2 };
    const { kept, fit, cutoffs, pairs } = await detectIn(planted, settings);
    expect(kept).toEqual(["x1,x2", "x3,x4,x5"]);
    expect(pairs.filter((pair) => pair.kept).map(({ rank }) => rank)).toEqual([1, 2, 3, 4]);
    expect(fit.interacting).toBe(true);
    expect(fit.network_metric).toBeGreaterThan(0.95);
    expect(cutoffs[0].validation_error).toBe(fit.additive_error);
    expect(cutoffs.at(-1).validation_error).toBeLessThan(0.2 * fit.additive_error);
  });

  it("keeps nothing of an additive function", async () => {
    const { kept, fit } = await detectIn(additive, settings);
    expect(kept).toEqual([]);
    expect(fit.interacting).toBe(false);
    expect(fit.additive_metric).toBeGreaterThan(0.99);
  });

  it("keeps nothing where the target is unrelated to the columns", async () => {
    const { kept, fit } = await detectIn({ columns: 4, evaluate: () => 0, noise: 1 }, settings);
    expect(kept).toEqual([]);
    expect(fit.interacting).toBe(false);
  });

  it("takes a categorical column as one, among three classes", async () => {
    const draw = (random) => random.integer(4);
    const evaluate = (x) => ["red", "green", "blue"][(x[1] + x[3]) % 3];
    const result = await detectIn({ columns: 3, draw, evaluate }, settings, { categorical: ["x1"] });
    expect(result.pairs).toHaveLength(3);
    expect(result.kept).toEqual(["x1,x3"]);
    expect(result.joint_effects[0]).toMatchObject({ x_values: [..."0123"], y_values: [..."0123"] });
  });
});

it("fits a table of 30 columns, and not its rows by heart", async () => {
  const planted = { columns: 30, noise: 0.05, evaluate: (x) => x[1] * x[2] + x[3] ** 2 };
  const { pairs, fit } = await detectIn(planted, { method: "probe", steps: 500, cutoff: false }, { limit: 300 });
  expect(pairs[0].features).toEqual(["x1", "x2"]);
  expect(fit.network_metric).toBeGreaterThan(0.8);
});

it("plots a pair's effect in the target's units", async () => {
  const formula = { columns: 3, evaluate: (x) => 100 + 10 * x[1] * x[3] + 5 * x[3] };
  const { joint_effects } = await detectIn(formula, { method: "probe", steps: 300, cutoff: false });
  const [{ features, x_values, y_values, predictions, effects }] = joint_effects;
  expect(features).toEqual(["x1", "x3"]);
  const centred = (values) =>
    values.map((value) => value - values.reduce((sum, each) => sum + +each, 0) / values.length);
  const grid = (xs, ys, cell) => ys.flatMap((y) => xs.map((x) => cell(+x, +y)));
  const distance = (a, b) => Math.max(...b.map((value, at) => Math.abs(value - a[at])));
  expect(
    distance(
      predictions,
      grid(x_values, y_values, (x, y) => 100 + 10 * x * y + 5 * y),
    ),
  ).toBeLessThan(0.5);
  expect(
    distance(
      effects,
      grid(centred(x_values), centred(y_values), (x, y) => 10 * x * y),
    ),
  ).toBeLessThan(0.5);
});

it("pulls in an outlier on either side, and keeps the order of the values", async () => {
  const data = join(scratch(), "tails.csv");
  const draw = (random) => random.normal() ** 5;
  writeFileSync(data, tableText({ columns: 2, draw, evaluate: (x) => x[1] }, 1000));
  const { x, y } = tableOf(await load({ data, target: "y" }), 0).train;
  const shortened = (value) => (Math.abs(value) > 2 ? Math.sign(value) * (2 + Math.log(Math.abs(value) - 1)) : value);
  expect(Math.min(-Math.min(...y), Math.max(...y))).toBeGreaterThan(4);
  for (const [row, value] of y.entries()) expect(x[2 * row]).toBeCloseTo(shortened(value), 2);
});
