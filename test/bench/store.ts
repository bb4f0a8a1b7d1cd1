// Queries over HTTP on 100 million interactions in 100 runs, and again with 900 smaller runs added, beside bare DuckDB.
//   node test/bench/store.ts [--quick]
import { linkSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { hashOf } from "../../schema/hash.ts";
import { Random } from "../../server/math/random.ts";
import { describeFile } from "../../server/store/manifest.ts";
import { plantRun } from "../planted-runs.ts";
import { kill, serve } from "../processes.ts";
import { benchmark, peakDuring, percentile, quick, rounded, timings } from "./measure.ts";

const [RUNS, SECONDS] = quick ? [10, 5] : [100, 60];
const [SAMPLES, CLIENTS] = [50, 50];
const epochs = Array.from({ length: 20 }, (_, epoch) => epoch);
const duckdb = await (await DuckDBInstance.create()).connect();

/** A copy of a run under another id. The tables that are not queried here are links to the original's. */
async function copyRun(store, original, index) {
  const [source, id] = [join(store, "runs", original), hashOf(original, index)];
  const folder = join(store, "runs", id);
  const manifest = JSON.parse(readFileSync(join(source, "manifest.json"), "utf8"));
  mkdirSync(folder);
  for (const name of Object.keys(manifest.files)) {
    if (["interactions.parquet", "samples.parquet", "runs.parquet"].includes(name)) {
      const copy =
        "COPY (SELECT * REPLACE ($1 AS run_id) FROM read_parquet($2)) TO $3 (COMPRESSION zstd, ROW_GROUP_SIZE 32768)";
      await duckdb.run(copy, [id, join(source, name), join(folder, name)]);
      manifest.files[name] = await describeFile(join(folder, name));
    } else linkSync(join(source, name), join(folder, name));
  }
  writeFileSync(join(folder, "manifest.json"), JSON.stringify({ ...manifest, row: { ...manifest.row, run_id: id } }));
  return id;
}

async function addRuns(store, name, count, samples) {
  const { id } = await plantRun(store, { name, samples, players: 10, epochs });
  const ids = [id];
  while (ids.length < count) ids.push(await copyRun(store, id, ids.length));
  return ids;
}

async function measure(store, ids, report) {
  const server = await serve(["--store", store]);
  const random = new Random("clients");
  const top = async () => {
    const query =
      "query ($run: ID!, $sample: Int!) { run(id: $run) { sample(id: $sample) { interactions(first: 20) { kind players utility } } } }";
    const { run } = await server.data(query, { run: ids[random.integer(ids.length)], sample: random.integer(SAMPLES) });
    if (run.sample.interactions.length !== 20) throw new Error("A sample came back without its interactions.");
  };
  const aggregate = () =>
    server.data("{ interactions { groups(by: [EPOCH, SIZE]) { epoch size count mean spread } } }");
  const bare = () =>
    duckdb.runAndReadAll(
      "SELECT epoch, size, count(*), avg(utility), stddev_samp(utility) FROM read_parquet($1) GROUP BY ALL ORDER BY ALL",
      [join(store, "runs/*/interactions.parquet")],
    );

  const { runs, interactions } = await server.data("{ runs { id } interactions { count } }");
  const row = { runs: runs.length, rows: interactions.count };
  row["server peak MB"] = await peakDuring(server.child, async () => {
    await timings(100, top);
    const times = await timings(500, top);
    Object.assign(row, {
      "top 20, median ms": rounded(percentile(times, 0.5)),
      "95% ms": rounded(percentile(times, 0.95)),
    });
    const [ours, theirs] = [[], []];
    while (ours.length < 3) {
      ours.push(...(await timings(1, aggregate)));
      theirs.push(...(await timings(1, bare)));
    }
    Object.assign(row, {
      "aggregate ms": rounded(percentile(ours, 0.5)),
      "bare DuckDB ms": rounded(percentile(theirs, 0.5)),
    });
    row.ratio = rounded(row["aggregate ms"] / row["bare DuckDB ms"]);
    const load = { answers: 0, errors: 0 };
    const end = performance.now() + 1000 * SECONDS;
    const client = async () => {
      while (performance.now() < end)
        load[
          await top().then(
            () => "answers",
            () => "errors",
          )
        ]++;
    };
    await Promise.all(Array.from({ length: CLIENTS }, client));
    Object.assign(row, { [`answers to ${CLIENTS} clients in ${SECONDS} s`]: load.answers, errors: load.errors });
  });
  report(row);
  await kill(server.child);
}

await benchmark(async (store, report) => {
  const ids = await addRuns(store, "large", RUNS, SAMPLES);
  await measure(store, ids, report);
  await addRuns(store, "small", 9 * RUNS, SAMPLES / 10);
  await measure(store, ids, report);
});
