import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { playersOf } from "../../server/math/masks.ts";
import { hiddenUnits, rankPairs, rankSets } from "../../server/math/nid.ts";
import { maximalSets } from "../../server/math/nid-sets.ts";
import { pairwiseAuc, rPrecision } from "../bench/detect-scores.ts";

const matrix = (rows) => ({ shape: [rows.length, rows[0].length], values: rows.flat() });
const plain = (count) => Array.from({ length: count }, (_, input) => [input]);
const listed = (sets) => sets.map(({ columns, strength }) => [columns.join(), strength]);

describe("weights worked by hand", () => {
  // biome-ignore format: a line for each layer
  const layers = [
    matrix([[4, -3], [-3, 2], [2, 5], [1, -0.5]]),
    matrix([[1, -2], [0.5, 0]]),
    matrix([[-2], [3]]),
  ];
  const units = hiddenUnits(layers, plain(4));

  it("multiplies the magnitudes of the later layers", () => {
    expect(units.map(({ influence }) => influence)).toEqual([1 * 2 + 2 * 3, 0.5 * 2]);
  });

  it("adds up the sets that both units propose", () => {
    expect(listed(rankSets(units, 4))).toEqual([
      ["0,1", 8 * 3],
      ["0,1,2", 8 * 2 + 2],
      ["0,1,2,3", 8 * 1 + 0.5],
      ["0,2", 3],
    ]);
  });

  it("gives a pair its strength in every unit", () => {
    expect(listed(rankPairs(units))).toEqual([
      ["0,1", 26],
      ["0,2", 19],
      ["1,2", 18],
      ["0,3", 8.5],
      ["1,3", 8.5],
      ["2,3", 8.5],
    ]);
  });

  it("weighs a categorical column by the norm of its inputs, and sums over outputs", () => {
    const grouped = hiddenUnits([matrix([[3], [-4], [6]]), matrix([[1, -2]])], [[0, 1], [2]]);
    expect(grouped).toEqual([{ influence: 3, weights: [5, 6] }]);
  });
});

describe("against brute force", () => {
  const weightsOf = (count) => fc.array(fc.integer({ min: 1, max: 9 }), { minLength: count, maxLength: count });
  const unitsOf = (count) => fc.record({ influence: fc.integer({ min: 1, max: 9 }), weights: weightsOf(count) });
  const networks = fc.integer({ min: 2, max: 7 }).chain((count) => fc.array(unitsOf(count), { minLength: 1 }));
  const subsets = (count, size) =>
    Array.from({ length: 2 ** count }, (_, mask) => playersOf(mask)).filter((set) => set.length === size);
  const strengthOf = ({ influence, weights }, set) => influence * Math.min(...set.map((column) => weights[column]));

  it("proposes each unit's best set of each size", () => {
    const property = fc.property(networks, ([unit]) => {
      const count = unit.weights.length;
      const proposals = rankSets([unit], count);
      expect(proposals).toHaveLength(count - 1);
      for (const { columns, strength } of proposals) {
        expect(strength).toBe(strengthOf(unit, columns));
        expect(strength).toBe(Math.max(...subsets(count, columns.length).map((set) => strengthOf(unit, set))));
      }
    });
    fc.assert(property, { seed: 1 });
  });

  it("fills the whole pair matrix", () => {
    const property = fc.property(networks, (units) => {
      const expected = subsets(units[0].weights.length, 2).map((pair) => [
        pair.join(),
        units.reduce((sum, unit) => sum + strengthOf(unit, pair), 0),
      ]);
      expect(listed(rankPairs(units)).sort()).toEqual(expected.sort());
    });
    fc.assert(property, { seed: 2 });
  });
});

it("prunes the sets that a larger one contains", () => {
  expect(
    maximalSets([
      [1, 2],
      [1, 2, 3],
      [3, 4],
      [2, 3],
    ]),
  ).toEqual([
    [1, 2, 3],
    [3, 4],
  ]);
});

it("scores rankings as the benchmark says", () => {
  const ranked = (...sets) => sets.map(([names, strength]) => ({ features: [...names], strength }));
  expect(pairwiseAuc(ranked(["ab", 3], ["ac", 2], ["bc", 2], ["cd", 1]), [[..."ab"], [..."bc"]])).toBe(3.5 / 4);
  expect(rPrecision(ranked(["ab", 4], ["abc", 3], ["ad", 2], ["de", 1]), [[..."abc"], [..."de"]])).toBe(0.5);
});
