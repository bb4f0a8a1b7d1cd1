import { balancedRows } from "../../math/balanced-rows.ts";
import { addScaled } from "../../math/vectors.ts";
import { gatherRows, type Table } from "../../models/detect/table.ts";
import type { Detector } from "./methods.ts";

/** The training rows over which the other columns are averaged, and the few that stand in for them. */
const ROWS = { all: 1000, background: 32 };
/** Where along each axis the rows are compared. */
const COARSE = [0.5, 0.1, 0.9];

/** A column, and for each of its values on the grid a row of the training split that holds it. */
export interface Axis {
  column: number;
  rows: number[];
}

type Model = Pick<Detector, "predict">;

/** The outputs for the rows of `x`, which it overwrites, at each cell of a grid. */
function outputsOn(
  { width, train, columns }: Table,
  model: Model,
  [across, down]: Axis[],
  x: Float32Array,
): Float32Array[][] {
  const set = (column: number, row: number): void => {
    for (const entry of columns[column].entries)
      for (let at = entry; at < x.length; at += width) x[at] = train.x[row * width + entry];
  };
  return down.rows.map((downRow) => {
    set(down.column, downRow);
    return across.rows.map((acrossRow) => {
      set(across.column, acrossRow);
      return model.predict(x);
    });
  });
}

/**
 * In rows drawn at random, what the pair does with other columns would not cancel, and would pass for an effect of the
 * pair alone. These rows agree with all in the level, the main effects and the joint effect on a coarse grid.
 */
function backgroundOf(table: Table, model: Model, axes: Axis[]): Float32Array {
  const { width, train, objective } = table;
  const coarse = axes.map(({ column, rows }) => ({
    column,
    rows: COARSE.map((share) => rows[Math.floor(share * rows.length)]),
  }));
  const grid = outputsOn(table, model, coarse, train.x.slice(0, ROWS.all * width));
  for (const line of grid.slice(1)) for (const [place, cell] of line.entries()) addScaled(cell, -1, grid[0][place]);
  for (const [first, ...others] of grid) for (const cell of others) addScaled(cell, -1, first);
  const { outputs } = objective;
  const measures = grid
    .flat()
    .flatMap((cell) =>
      Array.from({ length: outputs }, (_, output) =>
        new Float32Array(cell.length / outputs).map((_, row) => cell[row * outputs + output]),
      ),
    );
  return gatherRows(train.x, width, balancedRows(measures, ROWS.background));
}

/** For each cell of the grid over two columns, each output's mean over the values of the other columns. */
export function partialDependence(table: Table, model: Model, axes: Axis[]): Float64Array {
  const { outputs } = table.objective;
  const cells = outputsOn(table, model, axes, backgroundOf(table, model, axes)).flat();
  const means = new Float64Array(cells.length * outputs);
  for (const [index, cell] of cells.entries())
    for (let at = 0; at < cell.length; at++) means[index * outputs + (at % outputs)] += cell[at] / ROWS.background;
  return means;
}
