import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { interplay, interplayJson } from "../interplay.ts";
import { scratch } from "../scratch.ts";
import { filesIn, QUICK, writeTable } from "../tables.ts";

function study(runs, more) {
  const folder = scratch();
  writeTable(folder);
  writeFileSync(
    join(folder, "study.json"),
    JSON.stringify({ defaults: { ...QUICK, data: "table.csv" }, runs, ...more }),
  );
  return join(folder, "study.json");
}

test("a study finds its files beside itself, goes on past a failure, and skips what the store has", async () => {
  const store = scratch();
  const first = await interplay([
    "run",
    study([{ name: "broken", layer: "none" }, { name: "sound" }]),
    "--store",
    store,
    "--json",
  ]);
  expect(first).toMatchObject({ status: 2, stderr: expect.stringMatching(/broken: There is no layer "none".*\n$/) });
  const [, sound] = JSON.parse(first.stdout).runs;
  expect(sound).toMatchObject({ name: "sound", reused: false });
  const { runs } = await interplayJson([
    "run",
    study([{ name: "sound" }, { command: "trace", players: "inputs" }]),
    "--store",
    store,
  ]);
  expect(runs).toMatchObject([{ runId: sound.runId, reused: true }, { reused: false }]);
});

test("a mistake in any run's options is found before the first run starts", async () => {
  const store = scratch();
  const { status, stderr } = await interplay(["run", study([{}, { epoch: 3 }]), "--store", store]);
  expect([status, stderr]).toEqual([2, 'Run 2 of the study: There is no option "epoch"; did you mean "epochs"?\n']);
  expect(filesIn(store)).toEqual([]);
});

test("a detection of a run waits for its trace, and is not given the default data", async () => {
  const runs = [
    { name: "traced", players: "inputs" },
    { command: "detect", run: "traced" },
  ];
  const result = await interplayJson(["run", study(runs, { parallel: 2 }), "--store", scratch()]);
  expect(result.runs).toMatchObject([{ reused: false }, { reused: false }]);
});

test("a file that is no study is shown the form of one", async () => {
  const path = join(scratch(), "list.json");
  writeFileSync(path, '[{"data": "penguins"}]');
  expect((await interplay(["run", path])).stderr).toContain('should hold {"defaults"');
});
