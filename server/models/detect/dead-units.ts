import { Matrix } from "../../math/matrices.ts";
import { Adam } from "./adam.ts";
import type { Layer } from "./layer.ts";

function indices(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

function liveUnits(into: Matrix, from: Matrix, rate: number): number[] {
  const [inputs, outputs] = [indices(into.columns - 1), indices(from.rows)];
  const live = indices(into.rows).filter(
    (unit) =>
      outputs.some((output) => Math.abs(from.get(output, unit)) > rate) ||
      inputs.some((input) => Math.abs(into.get(unit, input)) > rate),
  );
  return live.length > 0 ? live : [0];
}

/**
 * Leaves out the units that an L1 penalty has killed, which soon are most. Under Adam their weights only jitter about
 * zero, by less than the learning rate, and such a unit does not come back.
 */
export function withoutDeadUnits(layers: Layer[], rate: number): Layer[] {
  if (!layers.every((layer): layer is Layer & { optimiser: Adam } => layer.optimiser instanceof Adam)) return layers;
  let inputs = indices(layers[0].weights.columns - 1);
  return layers.map((layer, depth) => {
    const { weights, penalties, optimiser } = layer;
    const next = layers[depth + 1];
    const units = penalties && next ? liveUnits(weights, next.weights, rate) : indices(weights.rows);
    const columns = [...inputs, weights.columns - 1];
    inputs = units;
    if (units.length === weights.rows && columns.length === weights.columns) return layer;
    const select = (matrix: Matrix): Matrix =>
      new Matrix(units.length, columns.length).fill((row, column) => matrix.get(units[row], columns[column]));
    return { weights: select(weights), penalties: penalties && select(penalties), optimiser: optimiser.map(select) };
  });
}
