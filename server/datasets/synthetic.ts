import { Random } from "../math/random.ts";

const { abs, acos, asin, atan, cos, exp, log, max, PI, sin, sinh, sqrt, tanh } = Math;

export const SYNTHETIC_ROWS = 30_000;
export const SYNTHETIC_COLUMNS = Array.from({ length: 10 }, (_, index) => `x${index + 1}`);

interface SyntheticFunction {
  /** The sets of columns that interact, by name. */
  trueSets: string[][];
  /** `x[1]` is x1, as in the formulas. */
  evaluate(x: Float64Array): number;
  /** The least value of each input. The greatest is 1. */
  lows: number[];
}

function define(sets: string, evaluate: SyntheticFunction["evaluate"], lows = Array(10).fill(-1)): SyntheticFunction {
  return { trueSets: sets.split("; ").map((set) => set.split(",").map((index) => `x${index}`)), evaluate, lows };
}

function f3(x: Float64Array): number {
  const logarithm = log(x[4] ** 2 + x[5] ** 2 + x[7] ** 2 + x[8] ** 2);
  return exp(abs(x[1] - x[2])) + abs(x[2] * x[3]) - (x[3] ** 2) ** abs(x[4]) + logarithm + x[9] + 1 / (1 + x[10] ** 2);
}

/** The test suite of Neural Interaction Detection (Tsang, Cheng and Liu, 2018). */
export const SYNTHETIC_FUNCTIONS: Record<string, SyntheticFunction> = {
  f1: define(
    "1,2,3; 3,5; 7,8,9,10; 2,7",
    (x) =>
      PI ** (x[1] * x[2]) * sqrt(2 * x[3]) -
      asin(x[4]) +
      log(x[3] + x[5]) -
      (x[9] / x[10]) * sqrt(x[7] / x[8]) -
      x[2] * x[7],
    [0, 0, 0, 0.6, 0.6, 0, 0, 0.6, 0, 0.6],
  ),
  f2: define(
    "1,2,3; 3,5; 7,8,9,10; 2,7",
    (x) =>
      PI ** (x[1] * x[2]) * sqrt(2 * abs(x[3])) -
      asin(x[4] / 2) +
      log(abs(x[3] + x[5]) + 1) +
      (x[9] / (1 + abs(x[10]))) * sqrt(abs(x[7]) / (1 + abs(x[8]))) -
      x[2] * x[7],
  ),
  f3: define("1,2; 2,3; 3,4; 4,5,7,8", f3),
  f4: define("1,2; 2,3; 3,4; 4,5,7,8; 1,4", (x) => f3(x) + (x[1] * x[4]) ** 2),
  f5: define(
    "1,2,3; 4,5; 6,7; 8,9,10",
    (x) =>
      1 / (1 + x[1] ** 2 + x[2] ** 2 + x[3] ** 2) + sqrt(exp(x[4] + x[5])) + abs(x[6] + x[7]) + x[8] * x[9] * x[10],
  ),
  f6: define(
    "1,2; 3,4; 5,6,8; 8,9,10",
    (x) =>
      exp(abs(x[1] * x[2]) + 1) -
      exp(abs(x[3] + x[4]) + 1) +
      cos(x[5] + x[6] - x[8]) +
      sqrt(x[8] ** 2 + x[9] ** 2 + x[10] ** 2),
  ),
  f7: define(
    "1,2; 3,4,6; 4,5,6,7,8; 7,9",
    (x) =>
      (atan(x[1]) + atan(x[2])) ** 2 +
      max(x[3] * x[4] + x[6], 0) -
      1 / (1 + (x[4] * x[5] * x[6] * x[7] * x[8]) ** 2) +
      (abs(x[7]) / (1 + abs(x[9]))) ** 5 +
      x.reduce((sum, value) => sum + value),
  ),
  f8: define(
    "1,2; 3,5,6; 3,4,5,7; 7,8,9",
    (x) =>
      x[1] * x[2] +
      2 ** (x[3] + x[5] + x[6]) +
      2 ** (x[3] + x[4] + x[5] + x[7]) +
      sin(x[7] * sin(x[8] + x[9])) +
      acos(0.9 * x[10]),
  ),
  f9: define(
    "1,2,3,4,5; 5,6; 6,7,8; 9,10",
    (x) =>
      tanh(x[1] * x[2] + x[3] * x[4]) * sqrt(abs(x[5])) +
      exp(x[5] + x[6]) +
      log((x[6] * x[7] * x[8]) ** 2 + 1) +
      x[9] * x[10] +
      1 / (1 + abs(x[10])),
  ),
  f10: define(
    "1,2; 3,5,7; 4,5; 7,9",
    (x) => sinh(x[1] + x[2]) + acos(tanh(x[3] + x[5] + x[7])) + cos(x[4] + x[5]) + 1 / cos(x[7] * x[9]),
  ),
};

/** A fresh draw for each seed: the columns x1 to x10, and then y. */
export function drawSynthetic(name: string, seed: number): Float64Array[] {
  const { evaluate, lows } = SYNTHETIC_FUNCTIONS[name];
  const random = new Random(seed, name);
  const inputs = lows.map((low) => new Float64Array(SYNTHETIC_ROWS).map(() => random.uniform(low, 1)));
  const x = new Float64Array(inputs.length + 1);
  const y = new Float64Array(SYNTHETIC_ROWS).map((_, row) => {
    for (let index = 0; index < inputs.length; index++) x[index + 1] = inputs[index][row];
    return evaluate(x);
  });
  return [...inputs, y];
}
