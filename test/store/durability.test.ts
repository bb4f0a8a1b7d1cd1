import { execFile } from "node:child_process";
import { statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { beforeAll, expect, test, vi } from "vitest";
import { Random } from "../../server/math/random.ts";
import { Catalog } from "../../server/store/catalog.ts";
import { Layout } from "../../server/store/layout.ts";
import { interplayJson, main } from "../interplay.ts";
import { plantRun } from "../planted-runs.ts";
import { kill, start } from "../processes.ts";
import { scratch } from "../scratch.ts";
import { contentOf, filesIn, flags, QUICK, trace, writeTable } from "../tables.ts";

const options = { ...QUICK, data: writeTable(scratch()), epochs: 12, every: 1, samples: 8, components: 9 };
const args = (store) => ["trace", ...flags({ ...options, store })];
const appears = (store, pattern) =>
  vi.waitUntil(() => filesIn(store).find((file) => pattern.test(file)), { timeout: 100_000, interval: 5 });
let undisturbed;

beforeAll(async () => {
  const store = scratch();
  await trace({ ...options, store });
  undisturbed = await contentOf(store);
});

async function expectWhole(store) {
  const layout = new Layout(store);
  expect(await new Catalog(layout).verify(layout.ids("runs"))).toEqual([]);
}

test("after kill -9 at random moments of each stage, the same command resumes to the same tables", async () => {
  const store = scratch();
  const random = new Random("kills");
  for (const stage of [/staging.models.\w+./, /-epoch-1\./, /-epoch-8/, /\.parquet|run\.\d/]) {
    const child = start(args(store));
    await Promise.race([appears(store, stage), child.ended]);
    await setTimeout(random.integer(30));
    await kill(child);
    await expectWhole(store);
  }
  await interplayJson(args(store));
  expect(await contentOf(store)).toEqual(undisturbed);
  expect(filesIn(store).filter((file) => file.includes("staging"))).toEqual([]);
});

test("Ctrl-C says so, and the games that were solved are not solved again", async () => {
  const store = scratch();
  const first = start(args(store));
  const solved = await appears(store, /-epoch-0\./);
  await kill(first, "SIGINT");
  expect([first.exitCode, first.log]).toEqual([
    130,
    expect.stringMatching(/Interrupted; repeat the command to finish.\n$/),
  ]);
  const { ino } = statSync(solved);
  const second = start(args(store));
  await appears(store, /-epoch-11\.cbor/);
  await kill(second);
  expect(second.log).not.toMatch(/^training/m);
  expect(statSync(solved).ino).toBe(ino);
});

test("two writers of the same run both succeed", async () => {
  const store = scratch();
  const [one, other] = await Promise.all([interplayJson(args(store)), interplayJson(args(store))]);
  expect(other).toEqual(one);
  await expectWhole(store);
  expect(await contentOf(store)).toEqual(undisturbed);
});

// A limit on the size of files fails a write part of the way through, as a full disk does. It counts blocks of 512 bytes.
test.each([
  ["a checkpoint", 100, /plan\.cbor$/],
  ["a table", 1400, /-epoch-12\.cbor$/],
])("a disk that fills while %s is written harms no published run", async (_, blocks, kept) => {
  const store = scratch();
  const { id } = await plantRun(store, { name: "before" });
  const command = ["-c", `ulimit -f ${blocks} && exec "$@"`, "sh", process.execPath, main, ...args(store)];
  const failure = await new Promise((resolve) => execFile("sh", command, resolve));
  expect(failure).toMatchObject({ code: 2, message: expect.stringContaining("The disk is full") });
  expect(filesIn(store)).toContainEqual(expect.stringMatching(kept));
  expect(new Layout(store).ids("runs")).toEqual([id]);
  await expectWhole(store);
  await interplayJson(["remove", id, "--store", store]);
  await interplayJson(args(store));
  expect(await contentOf(store)).toEqual(undisturbed);
});
