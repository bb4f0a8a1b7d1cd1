import { beforeAll, expect, test } from "vitest";
import { ask, localGraphQL } from "../../server/http/local.ts";
import { Layout } from "../../server/store/layout.ts";
import { Reader } from "../../server/store/reader.ts";
import { interactionsOf, mean, plantRun, spread, sum } from "../planted-runs.ts";
import { scratch } from "../scratch.ts";

const store = scratch();
const reader = new Reader(new Layout(store));
const yoga = localGraphQL(reader);
const runs = [];
let rows;

beforeAll(async () => {
  runs.push(await plantRun(store, { name: "first", model: "small", dataset: "x'; DROP TABLE runs; --" }));
  runs.push(await plantRun(store, { name: "second", model: "large", epochs: [0, 1, 2, 3] }));
  runs.push(await plantRun(store, { name: "third", model: "large", basis: (sample) => `own ${sample}` }));
  rows = runs.flatMap(interactionsOf).filter(({ stored }) => stored);
});

async function data(query, variables) {
  const { data, errors } = await ask(yoga, query, variables);
  expect(errors).toBeUndefined();
  return data;
}
const failure = async (query) => (await ask(yoga, query)).errors[0].message;
const strongestFirst = (a, b) => Math.abs(b.utility) - Math.abs(a.utility);
const ofSample = async (fields) =>
  (await data(`{ run(id: "${runs[0].id}") { sample(id: 3) { ${fields} } } }`)).run.sample;

test("each sample of each run gets its own page of interactions, at its run's last epoch", async () => {
  const answer = await data(
    "{ runs { samples { interactions(kind: AND, minSize: 2, first: 2, offset: 1) { players utility } } } }",
  );
  const expected = runs.map((run) => ({
    samples: run.samples.map(({ sample_id, games }) => ({
      interactions: rows
        .filter(
          (row) =>
            row.run === run &&
            row.sample_id === sample_id &&
            row.epoch === games.at(-1).epoch &&
            row.kind === "AND" &&
            row.size >= 2,
        )
        .sort(strongestFirst)
        .slice(1, 3)
        .map(({ players, utility }) => ({ players, utility })),
    })),
  }));
  expect(answer.runs).toEqual(expected);
});

test("the number of SQL statements does not grow with the rows", async () => {
  const count = async (first) => {
    const before = reader.statements;
    await data(`{ runs(first: ${first}) { groups { count } samples(first: ${3 * first}) { components { name } shapley(top: 3) { values }
      games { interactions(first: 2) { names sample { label } } } trajectories { points { utility } } } } }`);
    return reader.statements - before;
  };
  expect(await count(3)).toBe(await count(1));
  expect(await count(3)).toBeLessThan(15);
});

test("Shapley values are exact by the definition, and estimated from the strongest interactions", async () => {
  const { outputs } = runs[0].samples[3].games[1];
  const weights = [1 / 4, 1 / 12, 1 / 12, 1 / 4];
  const exact = [0, 1, 2, 3].map((player) =>
    sum(
      [...outputs].map((without, mask) =>
        (mask >> player) & 1
          ? 0
          : weights[mask.toString(2).split("1").length - 1] * (outputs[mask | (1 << player)] - without),
      ),
    ),
  );
  const top = rows
    .filter((row) => row.run === runs[0] && row.sample_id === 3 && row.epoch === 2)
    .sort(strongestFirst)
    .slice(0, 3);
  const values = exact.map((_, player) =>
    sum(top.filter(({ players }) => players.includes(player)).map(({ utility, size }) => utility / size)),
  );
  const cosine = sum(values.map((value, at) => value * exact[at])) / Math.hypot(...values) / Math.hypot(...exact);
  const close = (list) => list.map((value) => expect.closeTo(value, 9));
  expect(
    await ofSample(
      "shapley(epoch: 2, top: 3) { values exact cosineSimilarity } game(epoch: 2) { reconstruction(top: 32) }",
    ),
  ).toEqual({
    shapley: { values: close(values), exact: close(exact), cosineSimilarity: expect.closeTo(cosine, 9) },
    game: { reconstruction: close([...outputs]) },
  });
});

test("trajectories that are grouped anew over all epochs are the stored ones, and a later window drops the earlier epochs", async () => {
  const fields = "{ kind players rank category stability points { epoch utility } }";
  const sample =
    await ofSample(`stored: trajectories ${fields} anew: trajectories(top: 99) ${fields} later: trajectories(fromEpoch: 1, first: 1) { epochs }
    groups { category count lowest bySize } regrouped: groups(share: 1) { category count lowest bySize }`);
  expect(sample.stored.length).toBeGreaterThan(10);
  expect(sample.anew).toEqual(sample.stored);
  expect(sample.regrouped).toEqual(sample.groups);
  expect(sample.later).toEqual([{ epochs: [2, 4, 6, 8] }]);
});

test("a search filters, sorts and pages across runs", async () => {
  const fitting = rows.filter(
    (row) =>
      row.run.model === "large" &&
      row.label === "odd" &&
      row.epoch >= 2 &&
      row.epoch <= 6 &&
      row.kind === "OR" &&
      row.size <= 3 &&
      row.players.includes(1) &&
      Math.abs(row.utility) >= 0.2,
  );
  const { interactions } =
    await data(`{ interactions(where: { models: ["large"], labels: ["odd"], minEpoch: 2, maxEpoch: 6, kind: OR, maxSize: 3, players: [1], minStrength: 0.2 }) {
    count rows(orderBy: [{ by: EPOCH, descending: true }, { by: UTILITY }], first: 5, offset: 2) { utility run { name } } } }`);
  expect(fitting.length).toBeGreaterThan(7);
  const page = fitting.sort((a, b) => b.epoch - a.epoch || a.utility - b.utility).slice(2, 7);
  expect(interactions).toEqual({
    count: fitting.length,
    rows: page.map(({ utility, run }) => ({ utility, run: { name: run.name } })),
  });
});

test("a search aggregates by the fields of rows, samples and runs", async () => {
  const { interactions } = await data(
    "{ interactions(where: { lastEpoch: true }) { groups(by: [MODEL, LABEL, KIND]) { model label kind count mean ... { spread meanStrength } } } }",
  );
  expect(interactions.groups).toHaveLength(8);
  for (const { model, label, kind, ...measures } of interactions.groups) {
    const last = (row) => row.epoch === row.run.samples[0].games.at(-1).epoch;
    const utilities = rows
      .filter((row) => last(row) && row.run.model === model && row.label === label && row.kind === kind)
      .map(({ utility }) => utility);
    expect(measures).toEqual({
      count: utilities.length,
      mean: expect.closeTo(mean(utilities), 9),
      spread: expect.closeTo(spread(utilities), 9),
      meanStrength: expect.closeTo(mean(utilities.map(Math.abs)), 9),
    });
  }
});

test("interactions can be taken by their trajectory's group", async () => {
  const { trajectories, interactions } =
    await data(`{ trajectories(where: { categories: [BETRAYING] }) { rows { runId sampleId kind mask } }
    interactions(where: { categories: [BETRAYING] }) { count groups(by: [CATEGORY]) { category } } }`);
  const betraying = new Set(trajectories.rows.map((row) => Object.values(row).join()));
  expect(interactions).toEqual({
    count: rows.filter(({ run, sample_id, kind, mask }) => betraying.has([run.id, sample_id, kind, mask].join()))
      .length,
    groups: [{ category: "BETRAYING" }],
  });
});

test("players of different bases are never taken for the same", async () => {
  expect(await failure("{ shapley { groups(by: [PLAYER]) { mean } } }")).toMatch(/different players/);
  expect(await failure("{ interactions { groups(by: [MASK]) { mean } } }")).toMatch(/different players/);
  expect((await data("{ shapley { groups(by: [BASIS_ID, PLAYER]) { mean } } }")).shapley.groups).toHaveLength(9 * 4);
  expect(await failure(`{ run(id: "${runs[2].id}") { overlaps { size } } }`)).toMatch(/players of their own/);
  expect(await failure(`{ run(id: "${runs[2].id}") { agreement(with: "${runs[0].id}") { size } } }`)).toMatch(
    /different players/,
  );
  const { run } = await data(`{ run(id: "${runs[1].id}") { agreement(with: "${runs[0].id}") { epoch } } }`);
  expect([...new Set(run.agreement.map(({ epoch }) => epoch))]).toEqual([0, 2]);
});

test("a run is found by its name or the start of its id, and counts once however it is given", async () => {
  const { id } = runs[1];
  const query = `query ($all: [ID!]) {
    byName: run(id: "second") { id }  byStart: run(id: "${id.slice(0, 6)}") { id }  none: run(id: "fourth") { id }
    runs(ids: $all) { id }  shapley(where: { runs: $all }) { count } }`;
  expect(await data(query, { all: ["second", id] })).toEqual({
    byName: { id },
    byStart: { id },
    none: null,
    runs: [{ id }],
    shapley: { count: 8 * 4 * 4 },
  });
});

test("users' text is a value, never SQL", async () => {
  const query =
    "query ($text: String!) { runs(dataset: $text) { name samples(label: $text) { id } } interactions(where: { labels: [$text] }) { count } }";
  expect(await data(query, { text: runs[0].dataset })).toEqual({
    runs: [{ name: "first", samples: [] }],
    interactions: { count: 0 },
  });
});

test("models and data sets lead to their runs, and an epoch that is not there is named", async () => {
  expect((await data("{ models { name runs { name } } }")).models).toEqual([
    { name: "large", runs: [{ name: "second" }, { name: "third" }] },
    { name: "small", runs: [{ name: "first" }] },
  ]);
  expect(await failure("{ runs { samples { interactions(epoch: 5) { size } } } }")).toMatch(
    /no epoch 5; it has 0, 2, 4, 6, 8/,
  );
});
