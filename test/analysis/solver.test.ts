import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { Solver } from "../../server/analysis/solver.ts";
import { splitGame } from "../../server/math/split.ts";
import { noiseGame, vectors } from "../math/games.ts";

function solverOf(threads) {
  const solver = new Solver(threads);
  onTestFinished(() => solver.close());
  return solver;
}

test.each([0, 1, 3])("%i threads give the same bits, each answer to its own game", async (threads) => {
  const solver = solverOf(threads);
  const splits = await Promise.all(vectors.map(({ outputs }) => solver.split(outputs)));
  expect(splits).toEqual(vectors.map(({ outputs }) => splitGame(outputs)));
});

test("the caller may reuse its array at once", async () => {
  const outputs = noiseGame(6, 0);
  const expected = splitGame(outputs);
  const split = solverOf(1).split(outputs);
  outputs.fill(0);
  expect(await split).toEqual(expected);
});

test("a bad game fails alone", async () => {
  const solver = solverOf(1);
  const [bad, good] = [solver.split(Float64Array.of(0, Number.NaN)), solver.split(Float64Array.of(1, 3))];
  await expect(bad).rejects.toThrow("finite");
  expect((await good).and[1]).toBeCloseTo(2, 12);
});

test("closing fails the games that wait", async () => {
  const solver = solverOf(1);
  const failed = expect(solver.split(noiseGame(14, 0))).rejects.toThrow("closed");
  await solver.close();
  await failed;
});

test("a process stays for its games, and ends by itself after them", async () => {
  const script = `
    import { Solver } from ${JSON.stringify(new URL("../../server/analysis/solver.ts", import.meta.url))};
    const solver = new Solver(2);
    for (const last of [3, 5]) console.log(Math.round((await solver.split(Float64Array.of(1, last))).l1));`;
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script]);
  expect(stdout).toBe("2\n4\n");
});
