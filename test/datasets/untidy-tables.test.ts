import { expect, test } from "vitest";
import { csv, file, load, refusal, times } from "./load.ts";

const table = (header, make, length = 24) => file("t.csv", csv([header, ...times(length, make)]));
const amount = (row) => ((row * 7) % 24) + 0.5;

test("codes keep their spelling in a file that has only those of digits", async () => {
  const codes = ["01", "1.10", "A3", "B4"];
  const make = (row) => [amount(row), codes[row % 4], codes[row % 3]];
  const header = ["a", "code", "y"];
  const dataset = await load({ data: table(header, make), testData: table(header, make, 2), target: "y" });
  expect(dataset.batch(dataset.test)).toEqual(dataset.batch([0, 1]));
  expect([...dataset.targets.slice(-2)]).toEqual([...dataset.targets.slice(0, 2)]);
});

test.each([
  ["", "sampled", (row) => (row * 131) % 997],
  ["", "repeated", (row) => row % 8],
  ["Unnamed: 0", "repeated", (row) => row % 8],
  ["...1", "sampled", (row) => (row * 131) % 997],
])("an index headed '%s' is left out when it is %s", async (name, _, index) => {
  const data = table([name, "a", "y"], (row) => [index(row), amount(row), row % 2]);
  expect((await load({ data, target: "y" })).units.map((unit) => unit.name)).toEqual(["a"]);
});

test("labels that differ only in letter case are classes only on request", async () => {
  const data = table(["a", "y"], (row) => [amount(row), ["Yes", "no", "yes"][row % 3]]);
  expect(await refusal(load({ data, target: "y" }))).toContain('"Yes" and "yes"');
  expect((await load({ data, target: "y", task: "classification" })).task.classes).toHaveLength(3);
});

test("a given row reads a code for missing and a plain date as the table does", async () => {
  const data = table(["a", "day", "y"], (row) => [row ? amount(row) : -999, `${row + 1}/03/2024`, row % 2]);
  const dataset = await load({ data, target: "y", missing: ["-999.0"] });
  expect((await dataset.encode({ columns: { a: -999, day: "2024-03-01" } })).inputs).toEqual(dataset.sample(0).inputs);
  expect((await dataset.encode({ columns: { a: 1, day: "21/03/2024" } })).view.day).toBe("2024-03-21");
  expect(await refusal(dataset.encode({ columns: { a: 1, day: "01/03/2024" } }))).toContain("2024-12-31");
});

test("a category that only the test rows have is named", async () => {
  const data = table(["city", "y"], (row) => [["Oslo", "Rome"][row % 2], row % 3]);
  const testData = table(["y", "city"], () => [0, "Bern"], 2);
  expect((await load({ data, testData, target: "y" })).notes).toContain('only the test rows have "Bern"');
});

test("categories that differ in two letters stay apart, wherever those stand", async () => {
  const name = (row, lead) => `${"x".repeat(lead)}${"ABCDEFGHIJ"[row % 10]} sensor${Math.floor(row / 10) % 10} 2024`;
  const leads = times(8, (index) => index);
  const data = table(
    [...leads.map((lead) => `c${lead}`), "y"],
    (row) => [...leads.map((lead) => name(row, lead)), row % 2],
    500,
  );
  const dataset = await load({ data, target: "y" });
  for (const row of dataset.ids)
    expect(Object.values(dataset.sample(row).view)).toEqual(leads.map((lead) => name(row, lead)));
});
