import type { Cell, InputViews } from "../../../schema/inputs.ts";
import type { NewRow } from "../../../schema/tables/index.ts";
import type { Dataset } from "../../datasets/dataset.ts";
import { logOdds } from "../../math/log-odds.ts";
import { dot } from "../../math/vectors.ts";
import type { Table } from "../../models/detect/table.ts";
import type { Detector } from "./methods.ts";
import { partialDependence } from "./partial-dependence.ts";

/** Enough for the hours of a day. */
const MOST_VALUES = 24;
/** The training rows that give a column its grid. */
const GRID_ROWS = 1000;

/** One value of a column, by a row of the training split that holds it. */
interface Tick {
  cell: Cell;
  row: number;
  count: number;
}

function ticksOf({ columns, train, width }: Table, views: InputViews["table"][], column: number): Tick[] {
  const { name, entries } = columns[column];
  const distinct = new Map<Cell, Tick>();
  const all = views.flatMap(({ [name]: cell }, row) => {
    if (cell === null) return [];
    const tick = distinct.getOrInsert(cell, { cell, row, count: 0 });
    tick.count++;
    return [tick];
  });
  // A number has one input, and categories have theirs in the order of their names.
  const place = ({ row }: Tick): number =>
    entries.reduce((sum, entry, slot) => sum + (slot + 1) * train.x[row * width + entry], 0);
  const inOrder = (ticks: Tick[]): Tick[] => ticks.sort((a, b) => place(a) - place(b));
  if (distinct.size <= MOST_VALUES || entries.length > 1)
    return inOrder([...distinct.values()].sort((a, b) => b.count - a.count).slice(0, MOST_VALUES));
  inOrder(all);
  const quantile = (index: number): Tick => all[Math.floor(((index + 0.5) / MOST_VALUES) * all.length)];
  return [...new Set(Array.from({ length: MOST_VALUES }, (_, index) => quantile(index)))];
}

/** Takes the means of its rows and of its columns off a grid. */
function withoutMainEffects(grid: Float64Array, across: number): Float64Array {
  const down = grid.length / across;
  const [rowMeans, columnMeans] = [new Float64Array(down), new Float64Array(across)];
  for (const [at, value] of grid.entries()) {
    rowMeans[Math.floor(at / across)] += value / across;
    columnMeans[at % across] += value / down;
  }
  const mean = rowMeans.reduce((sum, value) => sum + value, 0) / down;
  return grid.map((value, at) => value - rowMeans[Math.floor(at / across)] - columnMeans[at % across] + mean);
}

/** The partial dependence of the network on each of some pairs, which come strongest first. */
export function jointEffects(
  dataset: Dataset,
  table: Table,
  detector: Detector,
  pairs: number[][],
): NewRow<"joint_effects">[] {
  const { task } = dataset;
  const { mean, scale } = table.objective.target;
  const gridRows = [...table.train.rows.subarray(0, GRID_ROWS)];
  const views = gridRows.map((row) => dataset.sample(row).view as InputViews["table"]);
  const rows: NewRow<"joint_effects">[] = [];
  for (const [index, pair] of pairs.entries()) {
    const axes = pair.map((column) => ticksOf(table, views, column));
    const outputs = partialDependence(
      table,
      detector,
      pair.map((column, side) => ({ column, rows: axes[side].map(({ row }) => row) })),
    );
    const explain = (explained_class: string | null, predictions: Float64Array): NewRow<"joint_effects"> => ({
      features: pair.map((column) => table.columns[column].name),
      rank: index + 1,
      explained_class,
      x_values: axes[0].map(({ cell }) => String(cell)),
      y_values: axes[1].map(({ cell }) => String(cell)),
      predictions,
      effects: withoutMainEffects(predictions, axes[0].length),
    });
    if (task.kind === "regression") {
      rows.push(
        explain(
          null,
          outputs.map((output) => output * scale + mean),
        ),
      );
      continue;
    }
    const cells = axes[0].length * axes[1].length;
    const byClass = task.classes.map((name, explained) => explain(name, logOdds(outputs, cells, explained)));
    // Two classes mirror each other, and the tie goes to the second.
    rows.push(byClass.reduce((a, b) => (dot(a.effects, a.effects) > dot(b.effects, b.effects) ? a : b)));
  }
  return rows;
}
