import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { beforeAll, expect, test } from "vitest";
import { RELATIONS } from "../../schema/tables/index.ts";
import { sqlType } from "../../server/store/duckdb.ts";
import { interplay, interplayJson } from "../interplay.ts";
import { plantRun } from "../planted-runs.ts";
import { scratch } from "../scratch.ts";
import { sql } from "../tables.ts";

// Characters that a pattern, a partition or SQL would each take for their own.
const store = join(scratch(), "it's [old] a=b*");
mkdirSync(store);

beforeAll(() => plantRun(store, { name: "=1+1" }));

test.each([
  ["a store", store],
  ["an empty store", scratch()],
])("in %s, every table and view has its declared columns", async (_, folder) => {
  const found = await sql(
    folder,
    "SELECT table_name, list(column_name || ' ' || data_type ORDER BY ordinal_position) AS columns FROM information_schema.columns GROUP BY ALL",
  );
  const declared = Object.entries(RELATIONS).map(([name, { columns }]) => [
    name,
    Object.entries(columns).map(
      ([column, type]) => `${column} ${sqlType(type).replace("TIMESTAMPTZ", "TIMESTAMP WITH TIME ZONE")}`,
    ),
  ]);
  expect(Object.fromEntries(found.map(({ table_name, columns }) => [table_name, columns]))).toEqual(
    Object.fromEntries(declared),
  );
});

test("JSON has numbers as numbers and lists as arrays", async () => {
  expect(
    await sql(
      store,
      "SELECT count(*) AS n, sum(sample_id) AS total, 1.5 AS half, [count(*)] AS list, NULL AS none FROM samples",
    ),
  ).toEqual([{ n: 8, total: 28, half: 1.5, list: [8], none: null }]);
  expect(await sql(store, "FROM samples WHERE false")).toEqual([]);
  expect(await sql(store, "FROM range(5000)")).toHaveLength(5000);
});

test("a user's CSV joins the tables, and the result can be written as Parquet", async () => {
  const folder = scratch();
  writeFileSync(join(folder, "mine.csv"), "sample_id,note\n1,first\n3,second\n");
  const joined = "SELECT note, label FROM samples JOIN 'mine.csv' USING (sample_id) ORDER BY note;";
  expect(await interplayJson(["sql", joined, "--store", store, "--out", "out.parquet"], { cwd: folder })).toEqual({
    rows: 2,
  });
  const connection = await (await DuckDBInstance.create()).connect();
  const written = await connection.runAndReadAll("FROM read_parquet($1)", [join(folder, "out.parquet")]);
  expect(written.getRowsJS()).toEqual([
    ["first", "odd"],
    ["second", "odd"],
  ]);
});

test("text stays text in CSV and on the terminal", async () => {
  const query = `SELECT name, -1 AS number, '-1' AS label, 'a,"b"' AS quoted, chr(27) || '[2J' || chr(155) AS control FROM runs`;
  const print = async (format) => (await interplay(["sql", query, "--store", store, "--format", format])).stdout;
  expect(await print("csv")).toContain(`'=1+1,-1,-1,"a,""b"""`);
  expect(await print("table")).toContain("\\x1B[2J\\x9B");
});

test("a table keeps a number's whole part, and shortens a long list", async () => {
  const { stdout } = await interplay(["sql", "SELECT 1234567.89, 0.1234567, range(1024)", "--store", store]);
  expect(stdout).toMatch(/ 1234568 +0.12346 +\[0, 1, .* 23, … 1000 more\]\n$/);
});

test("SQL may open with a comment, as that of a file does", async () => {
  expect(await sql(store, "-- How many?\nSELECT count(*) AS n FROM runs")).toEqual([{ n: 1 }]);
});

test.each([
  ["SELECT utilty FROM interactions", /"utilty".*"utility"/],
  ["FROM interaction", /did you mean "interactions"/],
  ["SELEC 1", /^Parser Error: .*"SELEC"/],
  ["SELECT if(range < 400000, range, error('late')) FROM range(500000)", /late/],
  ["", /is empty/],
])("the mistake in %j is one line", async (text, message) => {
  const { status, stderr } = await interplay(["sql", text, "--store", store]);
  expect([status, stderr.trim().split("\n")]).toEqual([2, [expect.stringMatching(message)]]);
});

test("a table lines up decimal points, and quotes a list's name that has a comma", async () => {
  const query = "FROM (VALUES (12.5, ['City, State', 'age']), (-0.125, []), (3, [])) t(n, names)";
  const { stdout } = await interplay(["sql", query, "--store", store]);
  expect(stdout.split("\n")).toEqual(["     n  names", '12.5    ["City, State", age]', "-0.125  []", " 3      []", ""]);
});
