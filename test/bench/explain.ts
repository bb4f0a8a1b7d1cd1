// Times `explain` over HTTP on rows that it has not seen, and a stored query while a job trains.
//   node test/bench/explain.ts [--quick]
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { interplayJson } from "../interplay.ts";
import { serve } from "../processes.ts";
import { benchmark, megabytesOf, percentile, quick, rounded, timings } from "./measure.ts";

await benchmark(async (folder, report) => {
  const store = join(folder, "store");
  const data = ["--data", "f1", "--limit", 5000];
  const { runId } = await interplayJson([
    "trace",
    ...data,
    "--model",
    "mlp-5",
    "--epochs",
    19,
    "--every",
    1,
    "--store",
    store,
  ]);
  const server = await serve(["--store", store]);
  const sql = "SELECT sample_id FROM samples LIMIT 1";
  const [{ sample_id }] = await interplayJson(["sql", sql, "--store", store]);
  const row = (what, times, target) =>
    report({ what, "median ms": rounded(percentile(times, 0.5)), "95% ms": rounded(percentile(times, 0.95)), target });

  let fresh = 0;
  const columns = (seed) =>
    Object.fromEntries(Array.from({ length: 10 }, (_, at) => [`x${at + 1}`, 0.8 + 0.2 * Math.sin(seed * (at + 1))]));
  const explain = (fields, seed = ++fresh) =>
    server.data(`query ($columns: JSON) { explain(run: "${runId}", input: { columns: $columns }) { ${fields} } }`, {
      columns: columns(seed),
    });
  const oneEpoch = "interactions(first: 20) { kind players utility } shapley { values }";
  const allEpochs = "trajectories(first: 20) { players category utilities }";

  row("explain, the first", await timings(1, () => explain(allEpochs)));
  await timings(30, () => explain(allEpochs));
  row("explain, one epoch", await timings(100, () => explain(oneEpoch)), "25 ms");
  row("explain, 20 epochs", await timings(50, () => explain(allEpochs)), "200 ms");
  row("explain, 20 epochs, repeated", await timings(50, () => explain(allEpochs, fresh)));
  for (const thousand of quick ? [] : [1, 2, 3, 4, 5, 6]) {
    await timings(1000, () => explain(oneEpoch));
    report({ what: `server and worker after ${thousand},000 more`, MB: await megabytesOf(server.child) });
  }

  const stored = () =>
    server.data(`{ run(id: "${runId}") { sample(id: ${sample_id}) { interactions(first: 20) { players utility } } } }`);
  await timings(50, stored);
  row("stored query, idle", await timings(200, stored));
  for (const [stage, options] of [
    ["training", "epochs: 100000"],
    ["tracing", "epochs: 19, every: 1, samples: 4000"],
  ]) {
    const { startTrace } = await server.data(
      `mutation { startTrace(options: { data: "f1", limit: 5000, ${options} }) { id } }`,
    );
    const stageNow = async () => (await server.data("{ jobs { progress { stage } } }")).jobs.at(-1).progress?.stage;
    while ((await stageNow()) !== stage) await setTimeout(100);
    await setTimeout(1000);
    row(`stored query, while a job is ${stage}`, await timings(200, stored), "3 × idle");
    if ((await stageNow()) !== stage) throw new Error(`The job left off ${stage} too soon.`);
    await server.data(`mutation { cancelJob(id: "${startTrace.id}") { id } }`);
  }
});
