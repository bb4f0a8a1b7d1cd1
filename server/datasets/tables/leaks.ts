import type { Reporter } from "../../../schema/progress.ts";
import { Random } from "../../math/random.ts";
import type { Rows } from "../source.ts";
import { gather, thin } from "../values.ts";
import { quote } from "../wording.ts";
import type { TableContent } from "./encoder.ts";

const SAMPLED_ROWS = 2000;
const GLANCED_ROWS = 200;
const FEW_ROWS = 30;
/** A column gives the target away where it leaves less than this share of its variation unexplained. */
const UNEXPLAINED = 0.002;
/** Pairs are tried among the columns that follow the target most closely. */
const PAIRED_COLUMNS = 30;

/** How much the target changes between neighbours in a column's order, as a share of the change between any two rows. */
function roughness(values: ArrayLike<number>, targets: Float64Array, classify: boolean): number {
  const change = (a: number, b: number): number =>
    classify ? Number(targets[a] !== targets[b]) : (targets[a] - targets[b]) ** 2;
  const scattered = [...targets.keys()].filter((row) => !Number.isNaN(values[row]));
  if (scattered.length < targets.length / 2) return 1;
  const total = (rows: number[]): number =>
    rows.reduce((sum, row, index) => sum + (index ? change(rows[index - 1], row) : 0), 0);
  const sorted = scattered.toSorted((a, b) => values[a] - values[b]);
  const steps = classify ? new Set(targets).size - 1 : 0;
  const changes = total(scattered) - steps;
  return changes >= FEW_ROWS / 3 || !classify ? (total(sorted) - steps) / changes : 1;
}

function normalised(values: ArrayLike<number>): Float64Array {
  const copy = Float64Array.from(values);
  const mean = copy.reduce((sum, value) => sum + value) / copy.length;
  const norm = Math.sqrt(copy.reduce((sum, value) => sum + (value - mean) ** 2, 0));
  return copy.map((value) => (value - mean) / norm);
}

const dot = (a: Float64Array, b: Float64Array): number => a.reduce((sum, value, row) => sum + value * b[row], 0);

/** Points out a column that decides the target alone, and two that add up to it. */
export function noteLeaks({ features, arrays }: TableContent, rows: Rows, reporter: Reporter): void {
  // Shuffled, or a table that is sorted by its target would look smooth under any column with ties.
  const sampled = new Random("leaks").shuffle(thin(rows.train, SAMPLED_ROWS));
  if (sampled.length < FEW_ROWS) return;
  const classify = rows.task.kind === "classification";
  const targets = gather(rows.targets, sampled);
  const target = normalised(targets);
  const decides = (values: ArrayLike<number>): boolean =>
    roughness(values, targets.subarray(0, GLANCED_ROWS), classify) < 0.5 &&
    roughness(values, targets, classify) < UNEXPLAINED;
  const cure = "if that is not known at prediction time, pass it to --exclude";
  const others = [];
  for (const [index, { name, kind }] of features.entries()) {
    const values = gather(arrays[index], sampled);
    const column = normalised(values);
    const correlation = kind === "category" ? 0 : dot(column, target) || 0;
    if (1 - correlation ** 2 < UNEXPLAINED || decides(values)) {
      reporter.note(`Column ${quote(name)} gives the target away; ${cure}.`);
    } else if (correlation !== 0) others.push({ name, column, correlation });
  }
  const closest = others.sort((a, b) => b.correlation ** 2 - a.correlation ** 2).slice(0, PAIRED_COLUMNS);
  for (const [index, a] of closest.entries()) {
    for (const b of closest.slice(index + 1)) {
      const between = dot(a.column, b.column);
      const explained =
        (a.correlation ** 2 + b.correlation ** 2 - 2 * a.correlation * b.correlation * between) / (1 - between ** 2);
      if (Math.abs(between) < 1 - 1e-9 && explained > 1 - 1e-6) {
        reporter.note(`Columns ${quote(a.name)} and ${quote(b.name)} together give the target away; ${cure}.`);
      }
    }
  }
}
