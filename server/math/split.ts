import { lowerBound, type Pair, project } from "./constraint.ts";
import { Descent } from "./descent.ts";
import type { Utilities } from "./interactions.ts";
import { mobius } from "./transforms.ts";

/** A game as AND and OR interactions, which reproduce every output. */
export interface Split extends Utilities {
  /** The output with no player present. */
  baseline: number;
  /** The sum of all strengths. */
  l1: number;
  /** No split of this game has a lower `l1`. */
  lowerBound: number;
  /** Whether `l1` is within 0.1% of the bound. */
  converged: boolean;
  iterations: number;
}

const GAP = 0.001;
const MAX_ITERATIONS = 20_000;
/** Float32 can misjudge the gap of a large game, so float64 looks at least this often. */
const ITERATIONS_A_CERTIFICATE = 1000;

/** Gives to single players all that they can hold at no cost, so that an additive game has no interactions. */
function simplify({ and, o }: Pair): Utilities {
  const or = o;
  for (let mask = 0; mask < or.length; mask++) or[mask] = 0 - o[mask];
  and[0] = 0;
  or[0] = 0;
  for (let first = 1; first < and.length; first *= 2) {
    and[first] += or[first];
    or[first] = 0;
    for (let second = 1; second < first; second *= 2) {
      // AND{i, j} + OR{i, j} = xᵢ + xⱼ
      const pair = first | second;
      const shared = Math.max(0, Math.min(and[pair], or[pair])) + Math.min(0, Math.max(and[pair], or[pair]));
      and[pair] -= shared;
      or[pair] -= shared;
      and[first] += shared;
      and[second] += shared;
    }
  }
  return { and, or };
}

function l1Norm({ and, or }: Utilities): number {
  let sum = 0;
  for (let mask = 1; mask < and.length; mask++) sum += Math.abs(and[mask]) + Math.abs(or[mask]);
  return sum;
}

function rangeOf(values: Float64Array): number {
  let low = values[0];
  let high = low;
  for (let index = 1; index < values.length; index++) {
    low = Math.min(low, values[index]);
    high = Math.max(high, values[index]);
  }
  return high - low;
}

/**
 * The split with the least sum of strengths, for the 2ⁿ finite outputs of 1 to 20 players. The search runs in float32;
 * the utilities and the bound that certifies them are float64.
 */
export function splitGame(outputs: Float64Array, maxIterations = MAX_ITERATIONS): Split {
  const baseline = outputs[0];
  const range = rangeOf(outputs);
  if (!Number.isFinite(range)) throw new RangeError("A game's outputs and their differences must be finite.");
  const zero = new Float64Array(outputs.length);
  if (range === 0)
    return { and: zero, or: zero.slice(), baseline, l1: 0, lowerBound: 0, converged: true, iterations: 0 };

  const scaled = new Float64Array(outputs.length);
  for (let mask = 0; mask < scaled.length; mask++) scaled[mask] = (outputs[mask] - baseline) / range;
  const dividends = mobius(scaled);
  const descent = new Descent(dividends, project(dividends, { and: zero, o: zero }));
  for (;;) {
    const count = Math.min(ITERATIONS_A_CERTIFICATE, maxIterations - descent.iterations);
    const reached = descent.run(GAP / (1 + GAP), count);
    const { and, or } = simplify(reached);
    const l1 = l1Norm({ and, or });
    // Rounding alone can lift the bound of an exact answer above it.
    const bound = Math.min(l1, lowerBound(dividends, reached.y));
    const converged = l1 <= (1 + GAP) * bound;
    const { iterations } = descent;
    if (!converged && iterations < maxIterations) continue;
    for (let mask = 1; mask < and.length; mask++) {
      and[mask] *= range;
      or[mask] *= range;
    }
    return { and, or, baseline, l1: l1 * range, lowerBound: bound * range, converged, iterations };
  }
}
