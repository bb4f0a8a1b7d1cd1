// Times each command from a cold start, and how a trace grows along each of its dimensions.
//   node test/bench/commands.ts [--quick]
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { interplayJson, main } from "../interplay.ts";
import { flags } from "../tables.ts";
import { benchmark, measureCommand, percentile, quick, rounded, timings } from "./measure.ts";

async function writeTable(path, rows, columns) {
  const values = Array.from({ length: columns }, (_, at) => `(hash(range, ${at}) % 2001 / 1000 - 1) AS x${at}`);
  const connection = await (await DuckDBInstance.create()).connect();
  await connection.run(`COPY (SELECT *, x0 * x1 + x2 > 0 AS y FROM (SELECT ${values} FROM range(${rows}))) TO $1`, [
    path,
  ]);
  return path;
}

const USUAL = { rows: 10_000, columns: 12, epochs: 10, samples: 20, components: 10 };
const GROWN = [
  {},
  { rows: 100_000 },
  { rows: 1_000_000, epochs: 3 },
  { columns: 500 },
  { epochs: 99 },
  { samples: 100 },
  { samples: 1000 },
  { components: 13 },
  { components: 16 },
];

await benchmark(async (folder, report) => {
  for (const again of ["demo", "demo, again"])
    report({ command: again, ...(await measureCommand(["demo", "--no-serve"], { cwd: folder })) });

  const [{ runId }] = (await interplayJson(["runs"], { cwd: folder })).runs.filter(
    ({ dataset }) => dataset === "penguins",
  );
  const cold = [
    ["node alone", ["--eval", ""]],
    ["--help", [main, "--help"]],
    ["runs", [main, "runs"]],
    ["sql", [main, "sql", "SELECT kind, size, avg(utility) FROM interactions GROUP BY ALL"]],
    ["query", [main, "query", "{ runs { name samples(first: 2) { interactions(first: 5) { players utility } } } }"]],
    ["query, explain", [main, "query", `{ explain(run: "${runId}", row: 1) { shapley { values } } }`]],
    ["solve, 23 games", [main, "solve", join(process.cwd(), "test/fixtures/games.json"), "--json"]],
    ["layers", [main, "layers", join(process.cwd(), "test/fixtures/imported/cnn/epoch-0.onnx")]],
    ["doctor", [main, "doctor"]],
  ];
  for (const [command, args] of cold) {
    const times = await timings(7, () => {
      if (spawnSync(process.execPath, args, { cwd: folder, stdio: "ignore" }).status !== 0)
        throw new Error(`${command} failed.`);
    });
    report({ command, seconds: rounded(percentile(times, 0.5) / 1000) });
  }

  for (const [index, change] of GROWN.slice(0, quick ? 2 : undefined).entries()) {
    const { rows, columns, ...options } = { ...USUAL, ...change };
    const data = await writeTable(join(folder, "table.csv"), rows, columns);
    const args = [
      "trace",
      ...flags({ ...options, every: 1, data, target: "y", store: join(folder, `store-${index}`) }),
    ];
    const grown = Object.entries(index > 0 ? change : USUAL).map(([name, value]) => `${value} ${name}`);
    report({ command: `trace: ${grown.join(", ")}`, ...(await measureCommand(args)) });
  }
});
