import { expect } from "vitest";

/** The tolerance is a share of the largest expected magnitude. */
export function expectClose(given, wanted, tolerance = 1e-4) {
  const [actual, expected] = [given, wanted].map((values) => Array.from(values).flat(3));
  expect(actual.length).toBe(expected.length);
  let [scale, error] = [0, 0];
  for (let index = 0; index < expected.length; index++) {
    scale = Math.max(scale, Math.abs(expected[index]));
    error = Math.max(error, Math.abs(actual[index] - expected[index]));
  }
  expect(error).toBeLessThanOrEqual(tolerance * scale);
}

/** The largest difference between the log-odds that two backends' pairs of logits give, as a share of the game's range. */
export function disagreement(...outputs) {
  const [expected, actual] = outputs.map((logits) =>
    Array.from({ length: logits.length / 2 }, (_, mask) => logits[2 * mask + 1] - logits[2 * mask]),
  );
  const error = Math.max(...expected.map((value, mask) => Math.abs(value - actual[mask])));
  return error / (Math.max(...expected) - Math.min(...expected));
}
