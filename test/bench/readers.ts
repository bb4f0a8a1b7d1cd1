// Times each reader from its files to a prepared data set, at a usual size and ten times that, beside Python preparing
// the same. Names among the arguments choose cases: node test/bench/readers.ts long.csv photos
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { dataOptions } from "../../schema/options/data.ts";
import { silent } from "../../schema/progress.ts";
import { loadDataset } from "../../server/datasets/index.ts";
import { withDuckDB } from "../../server/datasets/tables/duckdb.ts";
import { benchmark, quick, rounded } from "./measure.ts";
import { CASES } from "./reader-cases.ts";

async function timed(reader, work) {
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(cpu);
  return { reader, seconds: (performance.now() - start) / 1e3, cpu: (user + system) / 1e6 };
}

/** The peers that are installed. */
function python(path) {
  const script = fileURLToPath(new URL("readers.py", import.meta.url));
  const { stdout } = spawnSync(process.env.PYTHON ?? "python3", [script, path], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  return JSON.parse(String(stdout ?? "") || "[]");
}

const chosen = CASES.filter(({ name }) => process.argv.includes(name));

await benchmark(async (folder, report) => {
  for (const { name, count: usual, write } of chosen.length > 0 ? chosen : CASES) {
    for (const count of quick ? [usual] : [usual, 10 * usual]) {
      const path = join(folder, name);
      await write(path, count);
      const options = dataOptions.parse({ data: path, target: "y" });
      const ours = await timed("Interplay", () => loadDataset(options, { cache: folder, reporter: silent }));
      const others = python(path);
      if (/^(long|wide)/.test(name)) {
        const load = (connection) => connection.run(`CREATE TABLE t AS FROM '${path}'`);
        others.push(await timed("DuckDB, loading alone", () => withDuckDB(load)));
      }
      for (const { reader, seconds, cpu } of [ours, ...others]) {
        const times = { seconds: rounded(seconds), "CPU seconds": rounded(cpu) };
        report({ case: name, samples: count, reader, ...times, "times ours": rounded(seconds / ours.seconds) });
      }
      rmSync(path, { recursive: true });
    }
  }
});
