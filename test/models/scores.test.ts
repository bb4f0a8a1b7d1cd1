import { expect, test } from "vitest";
import { scoreOf } from "../../server/models/scores.ts";

const classification = { kind: "classification" };

test("a network that gives every class the same logit is right only on the first", () => {
  const { loss, metric } = scoreOf(classification, new Float32Array(12), [0, 1, 2, 2]);
  expect(loss).toBeCloseTo(Math.log(3), 12);
  expect(metric).toBe(0.25);
});

test("one logit scores as the pair that it stands for", () => {
  const labels = [0, 1, 1];
  const pair = scoreOf(classification, Float32Array.of(0, 0, 0, 2, 0, -800), labels);
  expect(scoreOf(classification, Float32Array.of(0, 2, -800), labels)).toEqual(pair);
  expect(pair.loss).toBeCloseTo((Math.LN2 + Math.log1p(Math.exp(-2)) + 800) / 3, 12);
  expect(pair.metric).toBe(2 / 3);
});
