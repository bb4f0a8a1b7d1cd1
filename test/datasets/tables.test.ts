import { rmSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { Random } from "../../server/math/random.ts";
import { csv, file, fixture, load, refusal, reopen, times } from "./load.ts";

const random = new Random("tables");
const table = (header, rows, options = {}) =>
  load({ data: file("table.csv", csv([header, ...rows])), target: "y", ...options });
const noisy = (length, make) => times(length, (row) => [...make(row), random.integer(100) / 4, random.integer(2)]);
const namesOf = (dataset) => dataset.units.map(({ name }) => name);

describe("preparation", () => {
  const data = file("train.csv", "size,colour,y\n1,red,a\n3,blue,b\n?,red,a\n2,,b\n");
  const testData = file("held.csv", "y,Colour,size\na,green,102\n");
  const deviation = Math.sqrt(2 / 3);

  test("is fitted on the training rows alone", async () => {
    const dataset = await load({ data, testData, target: "y" });
    const expected = [
      [-1 / deviation, 0, 1, 0],
      [1 / deviation, 1, 0, 0],
      [0, 0, 1, 0],
      [0, 0, 0, 1],
      [100 / deviation, 0, 0, 0],
    ];
    expect(dataset.batch([0, 1, 2, 3, 4]).x).toEqual({ shape: [5, 4], values: Float32Array.from(expected.flat()) });
    expect([...dataset.baseline]).toEqual([0, 0.25, 0.5, 0.25]);
    expect(dataset.units.map(({ entries }) => [...entries])).toEqual([[0], [1, 2, 3]]);
    expect([...dataset.test]).toEqual([4]);
    expect(dataset.sample(2).view).toEqual({ size: null, colour: "red" });
    expect(dataset.notes).toContain('Column "size": numbers from 1 to 3; 1 missing');
  });

  test("outlives its file, and prepares new rows as it did its own", async () => {
    const path = file("t.csv", "__proto__,day,colour,y\n1,2024-01-31,red,a\n3,2024-03-01,blue,b\n-9,,,a\n");
    const dataset = await load({ data: path, target: "y", testShare: 0, missing: ["-9"] });
    rmSync(path);
    const opened = await reopen(dataset);
    for (const row of [0, 1, 2])
      expect(await opened.encode({ columns: dataset.sample(row).view })).toEqual(dataset.sample(row));
    const columns = dataset.sample(2).view;
    expect(await opened.encode({ columns: { ...columns, ["__proto__"]: -9 } })).toEqual(dataset.sample(2));
    expect(await refusal(opened.encode({ columns: { ...columns, colour: "rad" } }))).toContain('"red"');
    expect(await refusal(opened.encode({ columns: { ...columns, day: "01/02/2024" } }))).toContain("2024-12-31");
    expect(await refusal(opened.encode({ columns: { day: null } }))).toContain("__proto__");
    expect(await refusal(opened.encode({ text: "hello" }))).toContain("`columns`");
  });

  test("bounds the width of a category with very many values", async () => {
    const dataset = await table(
      ["shop", "x", "y"],
      noisy(20_000, (row) => [`s${row % 4000}`]),
    );
    expect(dataset.shape).toEqual([102]);
    expect(dataset.sample(3999).view.shop).toBe("s3999");
    expect((await dataset.encode({ columns: { shop: "new", x: 1 } })).inputs.x.values[100]).toBe(1);
  });

  test("takes the types of a Parquet file from pandas", async () => {
    const dataset = await load({ data: fixture("pandas.parquet"), target: "sold" });
    expect(dataset.task.classes).toEqual(["false", "true"]);
    expect(dataset.sample(0).view).toEqual({ day: "2023-12-31T23:00:00", size: null, colour: "blue" });
  });
});

describe("rows", () => {
  const rows = times(100, (row) => [random.uniform(), row < 80 ? "a" : row < 99 ? "b" : "c"]);

  test("are split by the seed, in the proportions of their classes", async () => {
    const [first, again, other] = await Promise.all([1, 1, 2].map((seed) => table(["x", "y"], rows, { seed })));
    expect(again.hash).toBe(first.hash);
    expect(other.train).not.toEqual(first.train);
    expect([...first.train, ...first.test].sort((a, b) => a - b)).toEqual(times(100, (row) => row));
    expect([0, 1, 2].map((label) => first.train.filter((row) => first.targets[row] === label).length)).toEqual([
      64, 15, 1,
    ]);
  });

  test("keep their ids and their test split under a limit", async () => {
    const [full, reduced] = [await table(["x", "y"], rows), await table(["x", "y"], rows, { limit: 20 })];
    expect(reduced.train).toHaveLength(20);
    expect(reduced.test.map((row) => reduced.ids[row])).toEqual(full.test);
    for (const [row, id] of reduced.ids.entries()) expect(reduced.sample(row).view.x).toBe(rows[id][0]);
  });

  test("without a target are dropped, and keys stay as written", async () => {
    const dataset = await table(
      ["k", "x", "y"],
      [
        ["007", 1, 0],
        ["8", 2, "NA"],
        ["NA", 3, 1],
        ["9007199254740993", 5, 0],
      ],
      { id: "K", testShare: 0 },
    );
    expect([...dataset.ids]).toEqual([0, 2, 3]);
    expect(dataset.keys).toEqual(["007", "NA", "9007199254740993"]);
    expect(dataset.notes).toContain('Dropped 1 row with no "y"');
  });

  test.each([
    [(row) => row % 3, undefined, "classification"],
    [(row) => row % 3, "regression", "regression"],
    [(row) => (row % 3) / 2, undefined, "regression"],
    [(row) => row, undefined, "regression"],
  ])("tell the task (%#)", async (target, task, kind) => {
    const dataset = await table(
      ["x", "y"],
      times(60, (row) => [random.uniform(), target(row)]),
      { task },
    );
    expect(dataset.task.kind).toBe(kind);
  });
});

describe("columns", () => {
  test("that identify rows, hold prose or never change are left out, unless they are kept", async () => {
    const rows = noisy(60, (row) => [row, 900 - 7 * row, `u${row}`, `this is remark number ${row}`, 5, 1990 + row]);
    const header = ["n", "user_id", "code", "remark", "five", "year", "x", "y"];
    const dataset = await table(header, rows);
    expect(namesOf(dataset)).toEqual(["year", "x"]);
    expect(dataset.notes).toMatch(
      /"five", the same.*\n.*"n", "user_id", "code", as identifiers.*\n.*"remark", as free text/,
    );
    expect(namesOf(await table(header, rows, { keep: ["n"], exclude: ["YEAR"] }))).toEqual(["n", "x"]);
  });

  test("with the shuffled index of pandas lose it", async () => {
    expect(
      namesOf(
        await table(
          ["", "x", "y"],
          noisy(60, (row) => [(row * 7) % 60]),
        ),
      ),
    ).toEqual(["x"]);
  });

  test("keep a category that means a missing value among numbers", async () => {
    const dataset = await table(
      ["n", "y"],
      times(9, (row) => [row ? row * 3 : "None", row % 2 ? "None" : "Mild"]),
    );
    expect([dataset.task.classes, dataset.sample(0).view.n]).toEqual([["Mild", "None"], null]);
  });

  test("of numbers are categories only on request", async () => {
    const rows = noisy(300, (row) => [row === 280 ? "2..6" : `0${row % 12}`]);
    expect(await refusal(table(["zip", "x", "y"], rows))).toContain('"zip" holds numbers and also "2..6"');
    expect((await table(["zip", "x", "y"], rows, { missing: ["2..6"] })).sample(280).view.zip).toBeNull();
    expect((await table(["zip", "x", "y"], rows, { categorical: ["zip"] })).sample(1).view.zip).toBe("01");
    expect(
      await refusal(
        table(
          ["mass", "x", "y"],
          noisy(60, (row) => [`${row}.5 kg`]),
        ),
      ),
    ).toContain('"0.5 kg"');
  });

  test("keep a fraction and a missing value that come late", async () => {
    const dataset = await table(
      ["n", "x", "y"],
      noisy(30_000, (row) => [{ 29000: 2.6, 29001: " n/a" }[row] ?? row % 9]),
    );
    expect([29_000, 29_001].map((row) => dataset.sample(row).view.n)).toEqual([2.6, null]);
  });

  test("that give the target away are pointed out, and no others", async () => {
    const sums = times(300, () => [random.integer(50), random.integer(50), random.uniform()]);
    const sum = await table(
      ["a", "b", "c", "y"],
      sums.map(([a, b, c]) => [a, b, c, a + b]),
    );
    expect(sum.notes.match(/.*away/g)).toEqual([expect.stringMatching(/"[ab]" and "[ab]" together/)]);
    const sorted = times(300, (row) => [
      row < 150 ? "no" : "yes",
      row + random.uniform(),
      random.integer(2),
      Number(row < 150),
    ]);
    const { notes } = await table(["word", "score", "coin", "y"], sorted);
    expect(notes.match(/"\w+"(?= gives)/g)).toEqual(['"word"', '"score"']);
  });
});

test.each([
  ["", {}, "is empty"],
  ["x,y\n", {}, "no rows"],
  ["x,y\n1,a\n2,a\n", {}, 'only one class, "a"'],
  ["x,y\n1,a\n2,b\n", { target: "z" }, 'no column "z"'],
  ["x,y\n1,a\n2,b\n", { target: undefined }, "--target"],
  ["x,y\n1,a\n2,b\n", { task: "regression" }, "--task classification"],
  ["x,y\n1,a\n2,b\n", { exclude: ["y"] }, "is the target"],
  ["x,y\n1,a\n2,b\n", { exclude: ["x"] }, "No column is left"],
  ["x,y\n1,a\n2,b\n", { testData: file("t.csv", "x,y\n1,a.\n") }, '"a.", which training never saw'],
  ["x,y\n1,a\n2,b\n", { testData: file("t.csv", "w,y\n1,a\n") }, 'no column "x"'],
  ["x,y\n1,a\n2,b\n", { data: "nowhere.csv" }, "no file"],
])("%j with %j is refused", async (text, options, cause) => {
  expect(await refusal(load({ data: file("table.csv", text), target: "y", ...options }))).toContain(cause);
});

test("a packed table that is streamed equals a plain one that is read whole", async () => {
  const text = csv([
    ["word", "n", "x", "y"],
    ...noisy(20_000, (row) => [`w${row % 70}`, row === 19_000 ? "n/a" : row % 9]),
  ]);
  const plain = await load({ data: file("t.csv", text), target: "y" });
  expect((await load({ data: file("t.csv.gz", gzipSync(text)), target: "y" })).hash).toBe(plain.hash);
});
