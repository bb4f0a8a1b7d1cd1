import { expect, it } from "vitest";
import { cutOff, fitAdditive } from "../../server/analysis/detect/cutoff.ts";
import { improves } from "../../server/analysis/detect/errors.ts";
import { Random } from "../../server/math/random.ts";
import { squaredError } from "../../server/models/detect/loss.ts";

const WIDTH = 6;
const random = new Random("cutoff");

function draw(count) {
  const rows = Array.from({ length: count }, () => Array.from({ length: WIDTH }, () => random.uniform(-1.7, 1.7)));
  const y = Float32Array.from(rows, (x) => x[0] * x[1] * (1 + 0.5 * x[2]) + 0.3 * random.normal());
  return { rows: new Int32Array(count), x: new Float32Array(rows.flat()), y };
}

const table = {
  width: WIDTH,
  columns: Array.from({ length: WIDTH }, (_, column) => ({ entries: [column] })),
  objective: { outputs: 1 },
  loss: squaredError,
  train: draw(3000),
  validation: draw(200),
};
const additive = fitAdditive(table, random);

/** Sets are strings of digits. */
function search(sets, settings = {}) {
  const ranked = sets.map((set) => ({ columns: [...set].map(Number), strength: 1 }));
  const defaults = { additive, goal: 0, enough: 40, random: new Random("search"), onProgress() {} };
  const { curve, kept } = cutOff(table, { ranked, ...defaults, ...settings });
  return { tried: curve.slice(1).map(({ columns }) => columns.join("")), kept: kept.map((set) => set.join("")) };
}

it("passes over a set with an idle column, and waits for the true set within it", () => {
  expect(search(["04", "05", "45", "014", "01"]).kept).toEqual(["01"]);
});

it("gives up four useless sets after the last one added", () => {
  const sets = ["25", "01", "04", "05", "45", "14", "012"];
  expect(search(sets)).toEqual({ tried: sets.slice(0, 6), kept: ["01"] });
});

it.each([
  ["at the network's error", { goal: 0.6 }],
  ["with enough sets", { enough: 1 }],
])("stops %s", (_, settings) => {
  expect(search(["01", "012"], settings).tried).toEqual(["01"]);
});

it("drops a set that a later one contains, and tries none within that", () => {
  expect(search(["01", "012", "12"])).toEqual({ tried: ["01", "012"], kept: ["012"] });
});

it.each([
  ["2.5 standard errors", 0.25, 1, true],
  ["1.5 standard errors", 0.15, 1, false],
  ["a sure 0.0003", 3e-4, 0, true],
  ["a sure 0.0001", 1e-4, 0, false],
])("judges a fall of %s", (_, mean, deviation, expected) => {
  const y = new Float32Array(100);
  const [before, after] = [y.map((_, row) => Math.sqrt(2 + mean + (-1) ** row * deviation)), y.map(() => Math.SQRT2)];
  expect(improves({ loss: squaredError, validation: { y } }, before, after)).toBe(expected);
});
