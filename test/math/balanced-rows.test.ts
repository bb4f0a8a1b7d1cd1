import { expect, test } from "vitest";
import { balancedRows } from "../../server/math/balanced-rows.ts";
import { Random } from "../../server/math/random.ts";
import { sum } from "./games.ts";

test("32 rows keep the means far better than a random draw, whatever the scales, and keep the spread", () => {
  const random = new Random("balance");
  const normals = Array.from({ length: 10 }, () => new Float32Array(1000).map(() => random.normal()));
  const measures = normals.map((values, index) => values.map((value) => (5 + value) * 10 ** index));
  const rows = [...balancedRows([...measures, new Float32Array(1000)], 32)];
  expect(new Set(rows).size).toBe(32);
  const chosen = normals.map((values) => rows.map((row) => values[row]));
  const errors = normals.map((values, index) => sum(chosen[index]) / 32 - sum(values) / 1000);
  // A random draw errs by 1 / √32 = 0.18.
  expect(Math.hypot(...errors) / Math.sqrt(10)).toBeLessThan(0.05);
  expect(Math.hypot(...chosen.flat()) / Math.sqrt(320)).toBeCloseTo(1, 0);
});
