import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { interplay, interplayJson } from "../interplay.ts";
import { plantRun } from "../planted-runs.ts";
import { kill, serve } from "../processes.ts";
import { scratch } from "../scratch.ts";
import { filesIn } from "../tables.ts";

const store = scratch();
const cwd = scratch();
const out = join(cwd, "gallery");
const contents = () => filesIn(cwd).map((file) => [file, readFileSync(file, "base64")]);
let shown, secret, built;

beforeAll(async () => {
  shown = await plantRun(store, { name: "shown", samples: 2 });
  secret = await plantRun(store, { name: "secret-name", dataset: "secret-data", samples: 2 });
  // An earlier gallery that held the other run, with a file of its owner's.
  mkdirSync(join(out, "runs", secret.id), { recursive: true });
  for (const name of [".interplay-gallery", "CNAME", `runs/${secret.id}/index.html`])
    writeFileSync(join(out, name), "earlier");
  const server = await serve(["--store", store, "--read-only"]);
  built = await interplay(["build", "--endpoint", server.url, "--runs", "shown", "--with-data"], { cwd });
  await kill(server.child);
});

test("it builds from an endpoint, and says what it publishes", () => {
  expect(built.status, built.stderr).toBe(0);
  expect(built.stderr).toContain(`${shown.id}  shown, with 2 samples`);
  expect(readdirSync(join(out, "runs", shown.id, "samples"))).toEqual(["0", "1"]);
  expect(readdirSync(cwd)).toEqual(["gallery"]);
});

test("nothing of another run is published or left over, and the owner's own files stay", () => {
  const telling = (file) =>
    [secret.id, "secret-"].some((word) => file.includes(word) || readFileSync(file).includes(word));
  expect(filesIn(out).filter(telling)).toEqual([]);
  expect(readFileSync(join(out, "CNAME"), "utf8")).toBe("earlier");
});

test("--with-data gives the store's Parquet files byte for byte", () => {
  const tables = (folder) =>
    readdirSync(join(folder, "runs", shown.id))
      .filter((name) => name.endsWith(".parquet"))
      .map((name) => [name, readFileSync(join(folder, "runs", shown.id, name), "base64")]);
  expect(tables(out).length).toBeGreaterThan(10);
  expect(tables(out)).toEqual(tables(store));
});

test("processes that share the samples write each one's page, with its own data and neighbours", async () => {
  const [large, site] = [scratch(), scratch()];
  const { id, samples } = await plantRun(large, { name: "large", samples: 100, players: 2, epochs: [0] });
  await interplayJson(["build", "--store", large, "--out", site]);
  for (const { sample_id, games } of samples) {
    const read = (name) => readFileSync(join(site, "runs", id, "samples", String(sample_id), name), "utf8");
    expect(JSON.parse(read("data.json")).excerpts[0].output).toBeCloseTo(games[0].outputs[3]);
    expect(read("index.html").includes(`/samples/${sample_id + 1}/" rel="next"`)).toBe(sample_id < 99);
  }
});

test("a build that fails halfway leaves the last gallery as it was", async () => {
  const before = contents();
  const file = join(store, "runs", secret.id, "trajectories.parquet");
  writeFileSync(file, Buffer.alloc(statSync(file).size));
  const { status, stderr } = await interplay(["build", "--store", store, "--runs", secret.id], { cwd });
  expect(status).toBe(2);
  expect(stderr).toMatch(new RegExp(`will hold 1 run:\n.*\nRun ${secret.id} is damaged.*\n$`));
  expect(contents()).toEqual(before);
});

test.each([
  [["--out", "."], "holds files that are no gallery"],
  [["--runs", "missing"], 'There is no run "missing"'],
  [["--base", "https://example.org/"], "--base"],
  [["--base", "/a/../b"], "--base"],
  [["--store", "empty"], "has no runs"],
])("%j is refused, and nothing is touched", async (args, message) => {
  const before = contents();
  const { status, stderr } = await interplay(["build", "--store", store, ...args], { cwd });
  expect([status, stderr.trim().split("\n").length]).toEqual([2, 1]);
  expect(stderr).toContain(message);
  expect(contents()).toEqual(before);
});
