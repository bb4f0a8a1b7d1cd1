// AssemblyScript. Peaceman–Rachford steps with a Halpern anchor, in float32; ../descent.ts steers them.
//
// Arrays hold [and, o] for each mask. Points are kept as offsets from `centre`, the utilities at the last restart, so
// that float32 can resolve small interactions beside large ones. A point's primal part lies along the constraint, and
// its dual part, at right angles to it, is the step times −[y, Tᵀy].

import { clamp, largest, minus, pinned, plus, sum, VECTOR } from "./lanes";
import { prepareReflection, reflect } from "./reflection";

const PAGE: usize = 65536;

let size: usize = 0;
let point: usize = 0;
let anchor: usize = 0;
export let centre: usize = 0;

/** What `measure` found: the two parts of the point, the residual and the duality gap. */
export let primal: usize = 0;
export let dual: usize = 0;
export let residual: f32 = 0;
export let gap: f32 = 0;

export function allocate(players: i32): void {
  size = (<usize>8) << players;
  point = (__heap_base + 63) & ~63;
  anchor = point + size;
  centre = anchor + size;
  primal = centre + size;
  dual = primal + size;
  const missing = <i32>((dual + size) / PAGE) + 1 - memory.size();
  if (missing > 0) memory.grow(missing);
  memory.fill(primal, 0, size);
  prepareReflection(players);
}

/** Starts from zero, once `centre` holds the least-norm solution. */
export function start(): void {
  for (let at: usize = 0; at < size; at += VECTOR) v128.store(anchor + at, f32x4.neg(v128.load(centre + at)));
  memory.copy(point, anchor, size);
}

/** Ends an iteration that `reflect` began: reflects in the soft threshold, and leans toward the anchor. */
export function advance(step: f32, age: i32): void {
  const share: f32 = 1 / <f32>(age + 1);
  const ofAnchor = pinned(f32x4.splat(share));
  const ofPoint = pinned(f32x4.splat(1 - share));
  const ofCut = pinned(f32x4.splat(2 * (1 - share)));
  const low = pinned(f32x4.splat(-step));
  const high = pinned(f32x4.splat(step));
  // The empty set costs nothing, so it has no threshold.
  const ofEmpty = plus(f32x4.mul(ofPoint, v128.load(point)), ofAnchor, v128.load(anchor));
  // Locals stay in registers, while globals are read again after every store.
  const points = point;
  const anchors = anchor;
  const centres = centre;
  for (let at: usize = 0, end = size; at < end; at += VECTOR) {
    const reflected = v128.load(points + at);
    const cut = clamp(f32x4.add(reflected, v128.load(centres + at)), low, high);
    v128.store(points + at, minus(plus(f32x4.mul(ofPoint, reflected), ofAnchor, v128.load(anchors + at)), ofCut, cut));
  }
  v128.store64_lane(point, ofEmpty, 0);
}

/** Runs whole iterations. `age` counts them from the last restart, starting at 1. */
export function iterate(step: f32, age: i32, count: i32): void {
  for (let done = 0; done < count; done++) {
    reflect(point, size);
    advance(step, age + done);
  }
}

/** Begins an iteration, and takes its measures on the way. `advance` or `restart` follows. */
export function measure(step: f32): void {
  memory.copy(dual, point, size);
  reflect(point, size);
  const half = pinned(f32x4.splat(0.5));
  const ones = pinned(f32x4.splat(1));
  const steps = pinned(f32x4.splat(step));
  // Zeroing y at the empty set takes the same amount off every entry of Tᵀy.
  const ofEmpty = (load<f32>(dual) - load<f32>(point)) / 2;
  const zeroing = pinned(f32x4(0, ofEmpty, 0, ofEmpty));
  let cost = f32x4(0, 0, 1, 1);
  let l1 = f32x4.splat(0);
  let slack = l1;
  let peak = l1;
  let squares = l1;
  for (let at: usize = 0; at < size; at += VECTOR) {
    const reflected = v128.load(point + at);
    const across = f32x4.mul(half, f32x4.sub(v128.load(dual + at), reflected));
    const along = f32x4.add(reflected, across);
    const utility = f32x4.add(v128.load(centre + at), along);
    v128.store(primal + at, along);
    v128.store(dual + at, across);
    const limit = f32x4.mul(cost, steps);
    const price = f32x4.mul(limit, f32x4.abs(utility));
    l1 = f32x4.add(l1, price);
    // Summing the small differences keeps the digits that two large float32 sums would lose.
    slack = f32x4.add(slack, plus(price, across, utility));
    peak = f32x4.pmax(peak, f32x4.mul(cost, f32x4.abs(f32x4.sub(across, zeroing))));
    const change = f32x4.add(across, clamp(f32x4.sub(utility, across), f32x4.neg(limit), limit));
    squares = plus(squares, change, change);
    cost = ones;
  }
  residual = sqrt(sum(squares));
  gap = 1 - ((1 - sum(slack) / sum(l1)) * step) / largest(peak);
}

/** How far the primal part has moved since the last restart, against the dual part. */
export function movementRatio(): f32 {
  let ofPrimal = f32x4.splat(0);
  let ofDual = ofPrimal;
  for (let at: usize = 0; at < size; at += VECTOR) {
    const along = v128.load(primal + at);
    const across = f32x4.sub(v128.load(dual + at), v128.load(anchor + at));
    ofPrimal = plus(ofPrimal, along, along);
    ofDual = plus(ofDual, across, across);
  }
  return sqrt(sum(ofPrimal) / sum(ofDual));
}

/** Anchors at the measured point, with its dual part scaled as the step is. */
export function restart(growth: f32): void {
  for (let at: usize = 0; at < size; at += VECTOR) {
    v128.store(centre + at, f32x4.add(v128.load(centre + at), v128.load(primal + at)));
    v128.store(anchor + at, f32x4.mul(f32x4.splat(growth), v128.load(dual + at)));
  }
  memory.copy(point, anchor, size);
}
