// AssemblyScript. Operations on every entry of float32 matrices. All of them leave a padding of zeros as it is.

import { clamp, pinned, plus, VECTOR } from "./lanes";

/** Adding this rounds a float to a whole number, which its lowest bits then hold. */
const ROUNDER: f32 = 12582912;
/** A sigmoid is flat beyond this power of two. Going further would make denormal numbers, which are slow. */
const SATURATED: f32 = 40;
/** Keeps the moments of a weight with no gradient from decaying into denormal numbers too. */
const TINY: f32 = 1e-30;
const EPSILON: f32 = 1e-8;

function all(value: f32): v128 {
  return pinned(f32x4.splat(value));
}

/** `target = kept · target + weight · values` */
export function blend(target: usize, kept: f32, values: usize, weight: f32, size: usize): void {
  const ofTarget = all(kept);
  const ofValues = all(weight);
  for (let at: usize = 0; at < size; at += VECTOR)
    v128.store(target + at, plus(f32x4.mul(ofTarget, v128.load(target + at)), ofValues, v128.load(values + at)));
}

export function scale(target: usize, factors: usize, size: usize): void {
  for (let at: usize = 0; at < size; at += VECTOR)
    v128.store(target + at, f32x4.mul(v128.load(target + at), v128.load(factors + at)));
}

/** Adds the slope of an L1 norm, which has a constant for each weight. */
export function penalise(gradient: usize, weights: usize, constants: usize, size: usize): void {
  const sign = all(-0.0);
  for (let at: usize = 0; at < size; at += VECTOR) {
    const slope = v128.or(v128.load(constants + at), v128.and(v128.load(weights + at), sign));
    v128.store(gradient + at, f32x4.add(v128.load(gradient + at), slope));
  }
}

export function relu(values: usize, slopes: usize, size: usize): void {
  const zero = all(0);
  const one = all(1);
  for (let at: usize = 0; at < size; at += VECTOR) {
    const value = v128.load(values + at);
    const positive = f32x4.gt(value, zero);
    v128.store(values + at, v128.and(positive, value));
    v128.store(slopes + at, v128.and(positive, one));
  }
}

/** `x / (1 + e⁻ˣ)`. The power of two is split into a whole one, and a fraction that six terms give within 3e-6. */
export function silu(values: usize, slopes: usize, size: usize): void {
  const toPower = all(-Mathf.LOG2E);
  const low = all(-SATURATED);
  const high = all(SATURATED);
  const rounder = all(ROUNDER);
  const one = all(1);
  const c1 = all(Mathf.LN2);
  const c2 = all(Mathf.LN2 ** 2 / 2);
  const c3 = all(Mathf.LN2 ** 3 / 6);
  const c4 = all(Mathf.LN2 ** 4 / 24);
  const c5 = all(Mathf.LN2 ** 5 / 120);
  for (let at: usize = 0; at < size; at += VECTOR) {
    const power = clamp(f32x4.mul(v128.load(values + at), toPower), low, high);
    const whole = f32x4.add(power, rounder);
    const part = f32x4.sub(power, f32x4.sub(whole, rounder));
    const series = plus(one, part, plus(c1, part, plus(c2, part, plus(c3, part, plus(c4, part, c5)))));
    v128.store(slopes + at, i32x4.add(series, i32x4.shl(whole, 23)));
  }
  // In one loop, each round would wait on a chain too long for the processor to overlap with the next.
  for (let at: usize = 0; at < size; at += VECTOR) {
    const gate = f32x4.div(one, f32x4.add(one, v128.load(slopes + at)));
    const value = f32x4.mul(v128.load(values + at), gate);
    v128.store(values + at, value);
    v128.store(slopes + at, plus(gate, value, f32x4.sub(one, gate)));
  }
}

/** Adds a gradient to decaying sums of it and of its square, and replaces it by `gain · sum / √squares`. */
export function adam(
  gradient: usize,
  sums: usize,
  squares: usize,
  momentum: f32,
  decay: f32,
  gain: f32,
  size: usize,
): void {
  const ofSum = all(momentum);
  const ofSquare = all(decay);
  const gains = all(gain);
  const tiny = all(TINY);
  const epsilon = all(EPSILON);
  for (let at: usize = 0; at < size; at += VECTOR) {
    const slope = v128.load(gradient + at);
    const sum = plus(slope, ofSum, v128.load(sums + at));
    const square = plus(plus(tiny, slope, slope), ofSquare, v128.load(squares + at));
    v128.store(sums + at, v128.and(sum, f32x4.gt(f32x4.abs(sum), tiny)));
    v128.store(squares + at, square);
    v128.store(gradient + at, f32x4.div(f32x4.mul(gains, sum), f32x4.add(f32x4.sqrt(square), epsilon)));
  }
}
