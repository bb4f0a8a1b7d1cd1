import { expect, it } from "vitest";
import { partialDependence } from "../../server/analysis/detect/partial-dependence.ts";
import { Random } from "../../server/math/random.ts";
import { largestGap, sum } from "../math/games.ts";

it("averages over other columns as all 1,000 rows would, though the pair acts with their product", () => {
  const width = 30;
  const random = new Random("dependence");
  const rows = Array.from({ length: 1000 }, () => Float32Array.from({ length: width }, () => random.uniform(-1, 1)));
  const formula = (a, b, x) => [a + 3 * a * b * x[2] * x[3], a * b + x[4]];
  const table = {
    width,
    columns: Array.from({ length: width }, (_, column) => ({ entries: [column] })),
    objective: { outputs: 2 },
    train: { x: new Float32Array(rows.flatMap((row) => [...row])) },
  };
  const predict = (x) =>
    new Float32Array(
      Array.from({ length: x.length / width }, (_, row) => x.subarray(row * width)).flatMap((row) =>
        formula(row[0], row[1], row),
      ),
    );
  const [across, down] = [0, 1].map((column) => ({
    column,
    rows: [...Array(12 + column).keys()].sort((a, b) => rows[a][column] - rows[b][column]),
  }));
  const expected = down.rows.flatMap((b) =>
    across.rows.flatMap((a) =>
      [0, 1].map((output) => sum(rows.map((x) => formula(rows[a][0], rows[b][1], x)[output])) / rows.length),
    ),
  );
  // A random draw of 32 rows errs by 0.18.
  expect(largestGap(expected, partialDependence(table, { predict }, [across, down]))).toBeLessThan(0.04);
});
