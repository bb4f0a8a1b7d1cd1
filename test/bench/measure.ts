import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { formatTable } from "../../server/cli/format-table.ts";
import { killAll, start } from "../processes.ts";

export const quick = process.argv.includes("--quick");

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
export const rounded = (value) => Number(value.toPrecision(3));

/** The milliseconds of each of some calls, one after another. */
export async function timings(count, work) {
  const times = [];
  for (let index = 0; index < count; index++) {
    const begin = performance.now();
    await work(index);
    times.push(performance.now() - begin);
  }
  return times;
}

/** The resident memory of a command and its workers together. */
export async function megabytesOf({ pid }) {
  const { stdout } = await promisify(execFile)("ps", ["-A", "-o", "pgid=,rss="]);
  const rows = stdout
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/).map(Number));
  return Math.round(rows.reduce((sum, [group, kilobytes]) => sum + (group === pid ? kilobytes / 1024 : 0), 0));
}

/** The most memory that a command holds while some work is done, looked at four times a second. */
export async function peakDuring(child, work) {
  let peak = 0;
  const look = async () => {
    const now = await megabytesOf(child);
    peak = Math.max(peak, now);
  };
  const timer = setInterval(look, 250);
  await work().finally(() => clearInterval(timer));
  return peak;
}

/** Runs a command that must succeed. */
export async function measureCommand(args, options) {
  const begin = performance.now();
  const child = start(args, options);
  child.stdout.resume();
  const megabytes = await peakDuring(child, () => child.ended);
  if (child.exitCode !== 0) throw new Error(`interplay ${args[0]} failed: ${child.log}`);
  return { seconds: rounded((performance.now() - begin) / 1000), "peak MB": megabytes || null };
}

/** Runs a benchmark in an empty folder, and prints the rows that it reports. */
export async function benchmark(measure) {
  const folder = mkdtempSync(join(tmpdir(), "interplay-bench-"));
  const rows = [];
  try {
    await measure(folder, (row) => rows.push(row));
  } finally {
    console.log(formatTable(rows, [...new Set(rows.flatMap(Object.keys))]));
    await killAll();
    rmSync(folder, { recursive: true, force: true });
  }
}
