import * as fc from "fast-check";
import { expect, it } from "vitest";
import { columnProduct, Matrix, product, rowProduct, scoped } from "../../server/math/matrices.ts";
import { Random } from "../../server/math/random.ts";

const random = new Random("matrices");
/** Small whole numbers, whose products float32 sums exactly. */
const drawn = (rows, columns) => new Matrix(rows, columns).fill(() => random.integer(19) - 9);
const transposed = (matrix) => new Matrix(matrix.columns, matrix.rows).fill((row, column) => matrix.get(column, row));

it("multiplies as plain loops do, whichever factor is transposed, and keeps the padding zero", () => {
  const size = fc.integer({ min: 1, max: 50 });
  const agree = (rows, depth, columns) => {
    const [a, b] = [drawn(rows, depth), drawn(depth, columns)];
    const expected = new Matrix(rows, columns).fill((row, column) => {
      let sum = 0;
      for (let at = 0; at < depth; at++) sum += a.get(row, at) * b.get(at, column);
      return sum;
    });
    for (const actual of [product(a, b), columnProduct(transposed(a), b), rowProduct(a, transposed(b))])
      expect(actual.values).toEqual(expected.values);
  };
  fc.assert(
    fc.property(size, size, size, (...sizes) => scoped(() => agree(...sizes))),
    { seed: 1, numRuns: 60 },
  );
});

it("blends two matrices", () => {
  const [a, b] = [drawn(3, 21), drawn(3, 21)];
  const expected = new Matrix(3, 21).fill((row, column) => 2 * a.get(row, column) + 5 * b.get(row, column));
  a.blend(2, b, 5);
  expect(a.values).toEqual(expected.values);
});

it("keeps its matrices as the memory grows, and clears a scope's place for the next", () => {
  const kept = drawn(5, 5);
  const before = kept.values.slice();
  const start = scoped(() => drawn(700, 700).start);
  const next = new Matrix(5, 5);
  expect(next.start).toBe(start);
  expect(next.values.every((value) => value === 0)).toBe(true);
  expect(kept.values).toEqual(before);
});
