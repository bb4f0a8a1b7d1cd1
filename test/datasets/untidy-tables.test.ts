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

test.each(["yes", "Yes."])("the labels Yes and %s are two classes only on request", async (other) => {
  const data = table(["a", "y"], (row) => [amount(row), ["Yes", "no", other][row % 3]]);
  expect(await refusal(load({ data, target: "y" }))).toContain(`"Yes" and "${other}"`);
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

test("padded digits are codes unless they are kept, and short ones are numbers", async () => {
  const pad = (number, length) => String(number).padStart(length, "0");
  const make = (row) => [pad(row * 37, 6), ["02134", "90210", "NA"][row % 3], pad(row * 100, 4), pad(row % 5, 5)];
  const data = table(["serial", "zip", "time", "y"], make);
  const dataset = await load({ data, target: "y" });
  expect([dataset.sample(3).view, dataset.task.classes[1]]).toEqual([{ zip: "02134", time: 300 }, "00001"]);
  const kept = await load({ data, target: "y", keep: ["serial"], task: "regression" });
  expect([kept.sample(3).view.serial, kept.targets[3]]).toEqual([111, 3]);
});

test("NA is a value among codes of two capitals, and a class only on request", async () => {
  const region = (row) => ["EU", "NA", "AS", ""][row % 4];
  const data = table(["a", "region", "y"], (row) => [row ? amount(row) : "NA", region(row), row % 3]);
  const dataset = await load({ data, target: "y" });
  expect([0, 1, 3].map((row) => dataset.sample(row).view.region)).toEqual(["EU", "NA", null]);
  expect(await dataset.encode({ columns: dataset.sample(1).view })).toEqual(dataset.sample(1));
  expect(await refusal(load({ data, target: "region" }))).toContain("--missing NA");
  expect((await load({ data, target: "region", missing: ["NA"] })).task.classes).toEqual(["AS", "EU"]);
  expect((await load({ data, target: "region", task: "classification" })).task.classes).toEqual(["AS", "EU", "NA"]);
  expect(dataset.notes).toContain("--task regression");
});

test.each(["2010-03", "03/2010", "Mar 2010"])("the month %s is a date", async (month) => {
  const data = table(["month", "y"], (row) => [month.replace("2010", 2010 + row), row % 2]);
  expect((await load({ data, target: "y" })).sample(2).view.month).toBe("2012-03-01");
});

test("each file has its own order of day and month, which is never guessed from another's", async () => {
  const days = (write, length) => table(["day", "y"], (row) => [write(row + 1), row % 2], length);
  const data = days((day) => `${day}/03/2024`);
  const dataset = await load({ data, testData: days((day) => `03/${day}/2024`), target: "y" });
  expect(dataset.batch(dataset.test)).toEqual(dataset.batch(dataset.train));
  expect(await refusal(load({ data, testData: days((day) => `03/${day}/2024`, 9), target: "y" }))).toContain("--dates");
});

test("dates beside a spreadsheet's day numbers are refused", async () => {
  const days = (isSerial) =>
    table(["day", "y"], (row) => [isSerial(row) ? 45_352 + row : `2024-03-${row + 1}`, row % 2]);
  const [data, testData] = [days(() => false), days(() => true)];
  expect(await refusal(load({ data, testData, target: "y" }))).toContain("but dates in another file");
  expect(await refusal(load({ data: days((row) => row % 2), target: "y" }))).toContain('dates and also "45353"');
});

test.each([
  ["0", "1"],
  ["0.0", "1.0"],
  ["No", "Yes"],
])("True and False in one file are %s and %s in another", async (...flags) => {
  const written = (words) => table(["flag", "y"], (row) => [words[row % 2], words[Number(row % 3 > 0)]]);
  const dataset = await load({ data: written(["False", "True"]), testData: written(flags), target: "y" });
  expect(dataset.batch(dataset.test)).toEqual(dataset.batch(dataset.train));
  expect(dataset.targets.slice(24)).toEqual(dataset.targets.slice(0, 24));
});
