import { extract } from "tar";
import { expect, test } from "vitest";
import { RELATIONS } from "../../schema/tables/index.ts";
import { interplayJson } from "../interplay.ts";
import { scratch } from "../scratch.ts";
import { sql } from "../tables.ts";

// A store as the first release wrote it: a trained model, an imported one, and a detection. It is never written again.
test("a store of format version 1 opens whole, and its models still give its stored games", async () => {
  const store = scratch();
  await extract({ file: "test/fixtures/store-v1.tar.gz", cwd: store });
  const { runs, problems } = await interplayJson(["runs", "--verify", "--store", store]);
  expect([runs.map(({ name }) => name), problems]).toEqual([["trained", "imported", "detected"], []]);

  const everyColumn = Object.entries(RELATIONS).map(([name, { columns }]) => {
    return `SELECT '${name}' AS name, count(*) AS rows, max(hash(${Object.keys(columns).map((column) => `"${column}"`)})) AS hash FROM ${name}`;
  });
  const empty = (await sql(store, everyColumn.join(" UNION ALL "))).flatMap(({ name, rows }) =>
    rows === 0 ? name : [],
  );
  expect(empty.sort()).toEqual(["agreements", "sample_agreements", "split_overlaps"]);

  for (const { runId } of runs.slice(0, 2)) {
    const query = `{ run(id: "${runId}") { sample(id: 1) { game { outputs } } } explain(run: "${runId}", row: 1) { game { outputs } } }`;
    const { run, explain } = (await interplayJson(["query", query, "--store", store])).data;
    expect(explain.game.outputs).toEqual(run.sample.game.outputs.map((output) => expect.closeTo(output, 3)));
  }
});
