import { expect, it } from "vitest";
import { probe } from "../../server/analysis/detect/probe.ts";
import { findingRows } from "../../server/analysis/detect/rows.ts";
import { Random } from "../../server/math/random.ts";

/** Probes formulas in place of networks, on inputs of mean 0 and variance 1. */
function probeFormulas(width, formulas, alter = (_row) => {}) {
  const random = new Random("probe");
  const rows = Array.from({ length: 3000 }, () =>
    Array.from({ length: width }, () => random.uniform(-1, 1) * 3 ** 0.5),
  );
  for (const row of rows) alter(row);
  const table = {
    width,
    objective: { outputs: [formulas[0](rows[0])].flat().length },
    columns: rows[0].map((_, column) => ({ entries: [column] })),
    train: { rows: new Int32Array(rows.length), x: new Float32Array(rows.flat()) },
  };
  const networks = [formulas[0], formulas.at(-1)].map((formula) => ({
    addOutputs(sums, x, rows) {
      sums.set([...rows].flatMap((row) => formula(x.subarray(row * width, (row + 1) * width))));
    },
  }));
  const { pairs, sets } = probe(table, networks, []);
  const strengths = (ranked) => Object.fromEntries(ranked.map(({ columns, strength }) => [columns.join(), strength]));
  return { pairs: strengths(pairs), sets: strengths(sets) };
}

it("measures a product by its variance, whatever its order, and lists no part of it", () => {
  const { pairs, sets } = probeFormulas(7, [(x) => 2 * x[0] * x[1] + x[2] * x[3] * x[4] + Math.exp(x[5])]);
  expect(Object.keys(sets)).toEqual(["0,1", "2,3,4"]);
  expect(sets["0,1"] / 4).toBeCloseTo(1, 0.6);
  expect(sets["2,3,4"]).toBeCloseTo(1, 0.5);
  expect(pairs["2,4"]).toBeCloseTo(1, 0.5);
  expect(pairs["0,5"]).toBeLessThan(1e-10);
});

it("leaves out what only one of the two networks holds", () => {
  const { pairs } = probeFormulas(4, [(x) => x[0] * x[1] + x[2] * x[3], (x) => x[0] * x[1]]);
  expect(pairs["0,1"]).toBeGreaterThan(0.8);
  expect(pairs["2,3"]).toBeLessThan(1e-6);
});

it("lists no set whose strength is within its standard errors", () => {
  const { pairs, sets } = probeFormulas(8, [
    (x) => x[0] * x[1] + x[2] * x[3] + x[4] * x[5] + x[6] * x[7],
    (x) => x[0] * x[1] + Math.cos(9 * x[2] * x[3]) + Math.cos(9 * x[4] * x[5]) + Math.cos(9 * x[6] * x[7]),
  ]);
  expect(pairs["2,3"] + pairs["4,5"] + pairs["6,7"]).toBeGreaterThan(1e-3);
  expect(Object.keys(sets)).toEqual(["0,1"]);
});

it("leaves out what is added to every logit alike", () => {
  const { pairs } = probeFormulas(4, [(x) => [x[0] * x[1] + x[2] * x[3], x[2] * x[3]]]);
  expect(pairs["0,1"]).toBeCloseTo(0.5, 0.7);
  expect(pairs["2,3"]).toBeLessThan(1e-6);
});

it("does not rank what a network does far from the data", () => {
  const tie = (row) => row.splice(3, 1, row[2] + 0.1 * row[3]);
  const { sets } = probeFormulas(4, [(x) => x[0] * x[1] + (x[2] - x[3]) ** 2], tie);
  expect(sets["2,3"]).toBeLessThan(0.1 * sets["0,1"]);
});

it("does not flip a flag that another column decides", () => {
  const tie = (row) => row.splice(2, 2, Math.sign(row[2]), Math.sign(row[2]) + 0.1 * row[3]);
  const { sets } = probeFormulas(4, [(x) => x[0] * x[1] + (x[2] - x[3]) ** 2], tie);
  expect(sets["2,3"]).toBeLessThan(0.1 * sets["0,1"]);
});

it("still finds the interaction of a column that has a copy", () => {
  const { sets } = probeFormulas(4, [(x) => x[0] * x[1]], (row) => row.splice(2, 1, row[0]));
  expect(Object.keys(sets)).toEqual(["0,1"]);
  expect(sets["0,1"]).toBeGreaterThan(0.02);
});

it("grows a set of five among 200 columns, and reports every pair", () => {
  const { pairs, sets } = probeFormulas(200, [(x) => x[3] * x[50] * x[99] * x[150] * x[199] + x[7] * x[8]]);
  expect(Object.keys(pairs)).toHaveLength((200 * 199) / 2);
  expect(sets).toHaveProperty(["3,50,99,150,199"]);
  expect(sets).toHaveProperty(["7,8"]);
});

it("takes repeats together, with a missing set at zero", () => {
  const row = (names, strength, kept) => ({ ranking: "ANY_ORDER", features: [...names], size: 2, strength, kept });
  const rows = [row("cd", 3, true), row("ab", 1, true), row("ab", 2, false), row("ab", 3, true)];
  expect(findingRows(rows, 3)).toMatchObject([
    { features: ["a", "b"], rank: 1, strength: 2, spread: 1, found: 2 / 3, kept: true },
    { features: ["c", "d"], rank: 2, strength: 1, spread: Math.sqrt(3), found: 1 / 3, kept: false },
  ]);
  expect(findingRows(rows.slice(0, 1), 2)).toMatchObject([{ found: 0.5, kept: false }]);
});
