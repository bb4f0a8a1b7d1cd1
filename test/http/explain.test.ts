import { renameSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { EXAMPLES } from "../../server/http/examples.ts";
import { childrenOf, serve } from "../processes.ts";
import { scratch } from "../scratch.ts";
import { trace, writeTable } from "../tables.ts";

const store = scratch();
const EVERYTHING = `{ label key split prediction basisId input backend device layer epochs
  components { name varianceShare heatmap { weights } } spectrum { cumulativeShare }
  games { epoch output needed outputs interactions { kind players names utility salient } }
  interactions(kind: AND, minSize: 2, players: [0], first: 2, offset: 1) { mask heatmap { weights } sample { label } }
  trajectories { mask category stability points { epoch utility } } groups { category count highest } orders { share }
  shapley(epoch: 2, top: 3) { values exact } approximations { maskError } indices(index: SII) { players value } }`;
let server;
let run;
let shared;

beforeAll(async () => {
  const data = writeTable(scratch());
  run = await trace({ data, store, rows: "3,5" });
  shared = await trace({ data, store, rows: "3,5,7", basis: "shared", name: "one basis" });
  renameSync(data, `${data}.moved`);
  server = await serve(["--store", store]);
});

const explain = async (args, fields, variables) =>
  (
    await server.data(
      `query ${variables ? "($columns: JSON)" : ""} { explain(run: "${run}", backend: "wasm", ${args}) ${fields} }`,
      variables,
    )
  ).explain;

test("explaining a traced row gives the stored answer, after the data file has gone", async () => {
  for (const id of [run, shared]) {
    const answer = await server.data(
      `{ run(id: "${id}") { sample(id: 5) ${EVERYTHING} } explain(run: "${id}", row: 5, backend: "wasm") ${EVERYTHING} }`,
    );
    expect(answer.explain.trajectories.length).toBeGreaterThan(3);
    expect(answer.explain).toEqual(answer.run.sample);
  }
});

test("the run may be given by its name or the start of its id", async () => {
  const fields = 'row: 5, backend: "wasm") { basisId }';
  const { run: stored, ...answers } = await server.data(`{ run(id: "${shared}") { sample(id: 5) { basisId } }
    byName: explain(run: "one basis", ${fields} byStart: explain(run: "${shared.slice(0, 4)}", ${fields} }`);
  expect(answers).toEqual({ byName: stored.sample, byStart: stored.sample });
});

test("a row's values, given in the query, are explained as that row is", async () => {
  const fields = "{ id label input prediction shapley { values } }";
  const row = await explain('row: 11, class: "up"', fields);
  expect(await explain('input: { columns: $columns }, class: "up"', fields, { columns: row.input })).toEqual({
    ...row,
    id: -1,
    label: null,
  });
  const literal = await explain(
    'input: { columns: { a: 0.5, b: -0.5, c: 0, colour: "red" } }',
    "{ prediction explainedClass }",
  );
  expect(literal.explainedClass).toBe(literal.prediction);
});

test("it takes another class, layer, number of components and set of epochs", async () => {
  const fields = "{ layer components { player } games { epoch output } }";
  const up = await explain('row: 11, class: "up"', fields);
  const down = await explain('row: 11, class: "down", layer: "dense3", components: 2, epochs: [4, 1]', fields);
  expect(down).toEqual({
    layer: "dense3",
    components: [{ player: 0 }, { player: 1 }],
    games: [1, 4].map((epoch) => ({ epoch, output: expect.closeTo(-up.games[epoch].output, 4) })),
  });
});

test("a saved answer is a run that points to its parent", async () => {
  const { saveExplanation: saved } = await server.data(
    `mutation { saveExplanation(run: "${run}", row: 20, backend: "wasm", name: "kept") { name kind parent { id } samples ${EVERYTHING} } }`,
  );
  expect(saved).toEqual({
    name: "kept",
    kind: "explain",
    parent: { id: run },
    samples: [await explain("row: 20", EVERYTHING)],
  });
});

test.each([
  ["row: 900", /no row 900/],
  ['row: 1, input: { text: "x" }', /one of `row` and `input`/],
  ['input: { text: "x" }', /columns/],
  ['row: 1, layer: "dense"', /no layer "dense"/],
  ["row: 1, epochs: [9]", /no checkpoint at epoch 9/],
])("%s is refused", (args, message) => expect(explain(args, "{ id }")).rejects.toThrow(message));

test("a dropped request leaves the worker to the next one", async () => {
  // Together these would keep the worker for longer than a test may take.
  const slow = Array.from(
    { length: 30 },
    (_, row) => `r${row}: explain(run: "${run}", row: ${row}, components: 18) { games { l1 } }`,
  );
  await expect(server.ask(`{ ${slow} }`, {}, { signal: AbortSignal.timeout(1000) })).rejects.toThrow();
  expect((await explain("row: 31", "{ id }")).id).toBe(31);
});

test("a worker that is killed is replaced", async () => {
  for (const pid of childrenOf(server.child)) process.kill(pid, "SIGKILL");
  await expect.poll(() => childrenOf(server.child)).toEqual([]);
  expect((await explain("row: 32", "{ id }")).id).toBe(32);
});

test("GraphiQL's examples work", async () => {
  for (const example of EXAMPLES) expect(Object.values(await server.data(example, { run }))[0]).toBeTruthy();
});
