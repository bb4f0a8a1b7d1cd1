import { renameSync, utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { Layout } from "../../server/store/layout.ts";
import { Reader } from "../../server/store/reader.ts";
import { plantRun } from "../planted-runs.ts";
import { scratch } from "../scratch.ts";

test("a statement that is under way is interrupted", async () => {
  const store = scratch();
  const { id } = await plantRun(store, { name: "run", samples: 30, players: 8 });
  const reader = new Reader(new Layout(store));
  // The same files many times over: hours of work, were it not stopped.
  const endless = {
    from: "agreements",
    runs: [
      ...Array(200).fill(id),
      ...Array(200).fill((await plantRun(store, { name: "other", samples: 30, players: 8 })).id),
    ],
    most: 1,
  };
  await expect(reader.select(endless, AbortSignal.timeout(200))).rejects.toThrow(/timeout/);
  expect(await reader.select({ from: "samples", runs: [id], most: 100 })).toHaveLength(30);
});

test("a file that is replaced is read anew, though a copy has kept its old date", async () => {
  const store = scratch();
  const layout = new Layout(store);
  const [few, many] = await Promise.all([3, 9].map((samples) => plantRun(store, { name: `of ${samples}`, samples })));
  const [kept, replacement] = [few, many].map(({ id }) => layout.table(id, "samples"));
  for (const file of [kept, replacement]) utimesSync(file, 1e9, 1e9);
  const reader = new Reader(layout);
  const samples = () => reader.select({ from: "samples", runs: [few.id], most: 100 });
  expect(await samples()).toHaveLength(3);
  renameSync(replacement, kept);
  expect(await samples()).toHaveLength(9);
});
