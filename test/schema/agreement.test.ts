import { expect, test } from "vitest";
import { ask, localGraphQL } from "../../server/http/local.ts";
import { Layout } from "../../server/store/layout.ts";
import { Reader } from "../../server/store/reader.ts";
import { plantRun } from "../planted-runs.ts";
import { scratch } from "../scratch.ts";

test("runs too large for one statement agree as they do in SQL", async () => {
  const store = scratch();
  const shape = { samples: 131, players: 8 };
  const { id } = await plantRun(store, { ...shape, name: "short", epochs: [1, 5] });
  const other = await plantRun(store, { ...shape, name: "long", epochs: [...Array(64).keys()] });
  const reader = new Reader(new Layout(store));
  const query = `{ run(id: "${id}") { agreement(with: "${other.id}") { epoch size samples jaccard jaccardSpread } } }`;
  const { data } = await ask(localGraphQL(reader), query);
  // One for the samples, and two for their games.
  expect(reader.statements).toBe(3);

  const whole = await reader.select({
    from: "agreements",
    runs: [id, other.id],
    orderBy: [{ column: "epoch" }, { column: "size" }],
    most: 100,
  });
  expect(data.run.agreement).toHaveLength(2 * 8);
  expect(data.run.agreement).toEqual(
    whole
      .filter(({ run_id }) => run_id === id)
      .map(({ epoch, size, samples, jaccard, jaccard_spread }) => ({
        epoch,
        size,
        samples,
        jaccard: expect.closeTo(jaccard, 9),
        jaccardSpread: expect.closeTo(jaccard_spread, 9),
      })),
  );
});
