import { beforeAll, expect, test } from "vitest";
import { Layout } from "../../server/store/layout.ts";
import { openSession } from "../../server/store/session.ts";
import { interactionsOf, mean, plantRun, spread, sum } from "../planted-runs.ts";
import { scratch } from "../scratch.ts";

const store = scratch();
let run;
let other;
let all;

beforeAll(async () => {
  run = await plantRun(store, { name: "one", players: 8 });
  other = await plantRun(store, { name: "two", players: 8, basis: (sample) => (sample < 3 ? "shared" : "own") });
  all = interactionsOf(run);
});

async function rowsOf(view, rest = "") {
  const sql = `FROM ${view} WHERE run_id = '${run.id}' ${rest}`;
  const session = await openSession(new Layout(store), [run.id, other.id], sql);
  return (await session.runAndReadAll(sql)).getRowObjectsJS();
}

/** Σ min / Σ max over the positive parts and the negative parts. */
function jaccard(a, b) {
  const parts = (values) => [
    ...values.map((value) => Math.max(value, 0)),
    ...values.map((value) => Math.max(-value, 0)),
  ];
  const [x, y] = [parts(a), parts(b)];
  return sum(x.map((value, at) => Math.min(value, y[at]))) / sum(x.map((value, at) => Math.max(value, y[at])));
}

const stored = (rows, sample, size) =>
  rows
    .filter((row) => row.sample_id === sample && row.epoch === 8 && row.size === size)
    .map((row) => (row.stored ? row.utility : 0));

test("interactions holds the rows from 0.01% of each game's strongest, and all_interactions every row", async () => {
  const pick = ({ sample_id, epoch, kind, mask, size, utility }) =>
    [sample_id, epoch, kind, mask, size, utility].join();
  const order = "ORDER BY sample_id, epoch, kind, mask";
  expect((await rowsOf("all_interactions", order)).map(pick)).toEqual(all.map(pick));
  const named = (row) =>
    [pick(row), row.players, row.salient, row.names ?? row.players.map((player) => `p${player}`)].join();
  expect(all.some((row) => !row.stored)).toBe(true);
  expect((await rowsOf("named_interactions", order)).map(named)).toEqual(all.filter((row) => row.stored).map(named));
});

test("matches sums the strongest interactions that act under each mask", async () => {
  const { outputs } = run.samples[2].games.at(-1);
  const ranked = all
    .filter((row) => row.sample_id === 2 && row.epoch === 8)
    .sort((a, b) => Math.abs(b.utility) - Math.abs(a.utility));
  const rows = await rowsOf("matches", "AND sample_id = 2");
  expect(rows).toHaveLength(3 * 256);
  for (const { top, mask, output, reconstruction, error, percentile } of rows) {
    const acts = ({ kind, players }) => players[kind === "AND" ? "every" : "some"]((player) => (mask >> player) & 1);
    expect(reconstruction).toBeCloseTo(
      outputs[0] +
        sum(
          ranked
            .slice(0, top)
            .filter(acts)
            .map(({ utility }) => utility),
        ),
      9,
    );
    expect([output, error]).toEqual([outputs[mask], Math.abs(output - reconstruction)]);
    expect(percentile).toBe(2 * Math.floor((50 * outputs.filter((value) => value < output).length) / 256));
  }
});

test("strength by order is averaged with its spread, beside the gap in loss", async () => {
  const strength = (sample, fits) =>
    sum(
      all
        .filter((row) => row.sample_id === sample && row.epoch === 4 && fits(row))
        .map(({ utility }) => Math.abs(utility)),
    );
  const shares = run.samples.map(
    ({ sample_id }) => strength(sample_id, ({ size }) => size === 3) / strength(sample_id, () => true),
  );
  const [row] = await rowsOf("orders_and_gaps", "AND epoch = 4 AND size = 3");
  expect(row).toMatchObject({
    samples: 8,
    share: expect.closeTo(mean(shares), 9),
    share_spread: expect.closeTo(spread(shares), 9),
    loss_gap: 0.8,
  });
  expect(row.salient_count).toBe(all.filter((each) => each.epoch === 4 && each.size === 3 && each.salient).length / 8);
});

test("group counts agree with the trajectories, samples with none of a group included", async () => {
  const trajectories = await rowsOf("trajectories");
  const byOrder = await rowsOf("run_groups_by_order");
  expect(byOrder).toHaveLength(5 * 8);
  for (const { category, size, count } of byOrder) {
    expect(count).toBeCloseTo(
      trajectories.filter((each) => each.category === category && each.size === size).length / 8,
      9,
    );
  }
  const groups = await rowsOf("run_groups");
  expect(sum(groups.map(({ count }) => count))).toBeCloseTo(100, 9);
  for (const { category, lowest, highest } of groups) {
    const counts = run.samples.map(({ sample_id }) =>
      Array.from(
        { length: 9 },
        (_, at) =>
          trajectories.filter((each) => each.sample_id === sample_id && each.categories[at] === category).length,
      ),
    );
    expect([lowest, highest]).toEqual([Math.min, Math.max].map((pick) => mean(counts.map((each) => pick(...each)))));
  }
});

test("α̂ is given as a share of all interactions", async () => {
  for (const { needed, needed_share } of await rowsOf("sparsities")) expect(needed_share).toBe(needed / 512);
});

test("overlap compares mean utilities within a class: training samples against as many test ones, and against as many others", async () => {
  const meanOf = (samples) => {
    const lists = samples.map((sample) => stored(all, sample, 2));
    return lists[0].map((_, at) => mean(lists.map((list) => list[at])));
  };
  const [row] = await rowsOf("split_overlaps", "AND epoch = 8 AND size = 2");
  expect(row.classes).toBe(2);
  expect(row.train_test).toBeCloseTo(mean([0, 1].map((odd) => jaccard(meanOf([odd]), meanOf([6 + odd])))), 9);
  expect(row.train_train).toBeCloseTo(mean([0, 1].map((odd) => jaccard(meanOf([odd]), meanOf([2 + odd])))), 9);
});

test("two runs are compared only on samples whose players are the same", async () => {
  const others = interactionsOf(other);
  const indices = [0, 1, 2].map((sample) => jaccard(stored(all, sample, 3), stored(others, sample, 3)));
  expect(await rowsOf("sample_agreements", "AND epoch = 8 AND size = 3 ORDER BY sample_id")).toMatchObject(
    indices.map((index, sample_id) => ({ sample_id, jaccard: expect.closeTo(index, 9) })),
  );
  expect(await rowsOf("agreements", "AND epoch = 8 AND size = 3")).toMatchObject([
    {
      other_run_id: other.id,
      samples: 3,
      jaccard: expect.closeTo(mean(indices), 9),
      jaccard_spread: expect.closeTo(spread(indices), 9),
    },
  ]);
});
