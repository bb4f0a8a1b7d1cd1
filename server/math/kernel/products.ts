// AssemblyScript. Products of float32 matrices, whose rows are padded with zeros to whole blocks of four vectors.
// Each works on two rows by four vectors at a time: eight sums, which is what the registers hold.

import { plus, VECTOR } from "./lanes";

const BLOCK: usize = 4 * VECTOR;

/** `target = a · b`. Entries of `a` lie `down` and `across` apart, so that it can be read transposed. */
export function multiply(
  target: usize,
  a: usize,
  down: usize,
  across: usize,
  b: usize,
  stride: usize,
  rows: usize,
  depth: usize,
  length: usize,
): void {
  for (let block: usize = 0; block < length; block += BLOCK) {
    for (let row: usize = 0; row < rows; row += 2) {
      // An odd last row is its own partner.
      const partner = min(row + 1, rows - 1);
      let p0 = f32x4.splat(0);
      let p1 = p0;
      let p2 = p0;
      let p3 = p0;
      let q0 = p0;
      let q1 = p0;
      let q2 = p0;
      let q3 = p0;
      let first = a + row * down;
      let second = a + partner * down;
      let from = b + block;
      const end = from + depth * stride;
      do {
        const p = v128.load32_splat(first);
        const q = v128.load32_splat(second);
        const b0 = v128.load(from);
        p0 = plus(p0, p, b0);
        q0 = plus(q0, q, b0);
        const b1 = v128.load(from, 16);
        p1 = plus(p1, p, b1);
        q1 = plus(q1, q, b1);
        const b2 = v128.load(from, 32);
        p2 = plus(p2, p, b2);
        q2 = plus(q2, q, b2);
        const b3 = v128.load(from, 48);
        p3 = plus(p3, p, b3);
        q3 = plus(q3, q, b3);
        first += across;
        second += across;
        from += stride;
      } while (from !== end);
      storeBlock(target + row * stride + block, p0, p1, p2, p3);
      storeBlock(target + partner * stride + block, q0, q1, q2, q3);
    }
  }
}

/** `target = a · bᵀ`. Rows of zeros follow `b`, up to a multiple of four. */
export function correlate(
  target: usize,
  targetStride: usize,
  a: usize,
  b: usize,
  stride: usize,
  rows: usize,
  columns: usize,
  length: usize,
): void {
  for (let column: usize = 0; column < columns; column += 4) {
    for (let row: usize = 0; row < rows; row += 2) {
      const partner = min(row + 1, rows - 1);
      let p0 = f32x4.splat(0);
      let p1 = p0;
      let p2 = p0;
      let p3 = p0;
      let q0 = p0;
      let q1 = p0;
      let q2 = p0;
      let q3 = p0;
      let first = a + row * stride;
      let second = a + partner * stride;
      let from = b + column * stride;
      const end = from + length;
      do {
        const p = v128.load(first);
        const q = v128.load(second);
        const b0 = v128.load(from);
        p0 = plus(p0, p, b0);
        q0 = plus(q0, q, b0);
        const b1 = v128.load(from + stride);
        p1 = plus(p1, p, b1);
        q1 = plus(q1, q, b1);
        const b2 = v128.load(from + 2 * stride);
        p2 = plus(p2, p, b2);
        q2 = plus(q2, q, b2);
        const b3 = v128.load(from + 3 * stride);
        p3 = plus(p3, p, b3);
        q3 = plus(q3, q, b3);
        first += VECTOR;
        second += VECTOR;
        from += VECTOR;
      } while (from < end);
      v128.store(target + row * targetStride + 4 * column, pairSums(pairSums(p0, p1), pairSums(p2, p3)));
      v128.store(target + partner * targetStride + 4 * column, pairSums(pairSums(q0, q1), pairSums(q2, q3)));
    }
  }
}

function storeBlock(at: usize, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(at, a);
  v128.store(at, b, 16);
  v128.store(at, c, 32);
  v128.store(at, d, 48);
}

/** The sums of neighbouring lanes, those of `a` first. */
function pairSums(a: v128, b: v128): v128 {
  return f32x4.add(v128.shuffle<f32>(a, b, 0, 2, 4, 6), v128.shuffle<f32>(a, b, 1, 3, 5, 7));
}
