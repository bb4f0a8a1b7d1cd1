import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { interplay } from "../interplay.ts";
import { scratch } from "../scratch.ts";

const cwd = scratch();
writeFileSync(join(cwd, "games.json"), '{"games": [[0, 0, 0, 1]]}');

test("--version is the package's", async () => {
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  expect(await interplay(["--version"])).toMatchObject({ status: 0, stdout: `${version}\n` });
});

test("a long help has headings, and says how to write a list", async () => {
  expect((await interplay(["help", "trace"])).stdout).toMatch(
    /Data:\n +--data.*Model:.*--losses.*Players.*--rows.*double quotes/s,
  );
});

test.each([[['"City, State",age']], [['"City, State"', "--player-names", " age"]]])(
  "a list takes a name with a comma: %j",
  async (names) => {
    const { stdout } = await interplay(["solve", "games.json", "--player-names", ...names], { cwd });
    expect(stdout).toMatch(/ AND\("City, State", age\) 1.00\n$/);
  },
);

test("a run's command gives such a list back as it was typed", async () => {
  await interplay(["solve", "games.json", "--player-names", '"City, State",age', "--save", "--store", "kept"], { cwd });
  const { stdout } = await interplay(["sql", "SELECT command FROM runs", "--json", "--store", "kept"], { cwd });
  expect(JSON.parse(stdout)[0].command).toContain(`--player-names '"City, State",age'`);
});

test.each([
  [["trace", "--data", "a.csv", "--target", "Monthly", "Charges"], '"Charges" belongs to no option'],
  [["trace", "--data", "a.csv", "--epochs", "ten"], '--epochs cannot be "ten": expected number.'],
  [["trace", "--data", "a.csv", "--players", "both"], 'expected one of "components", "inputs".'],
  [["sql", "FROM gaps"], 'did you mean "orders_and_gaps"?'],
  [["sql", "FROM", "runs"], '"runs" belongs to no option'],
  [["solve", "games.json", "--save", "--name", "--json"], "--name needs a value before --json."],
  [["solve", "games.json", "--player-names", "a"], "2 players where --player-names has 1"],
  [["query", "{\n runs { nme } }"], 'Line 2, column 9: Cannot query field "nme"'],
  [["runs", "\x1b[2J"], '"\\x1B[2J"'],
])("%j is refused", async (words, message) => {
  expect(await interplay(words, { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
