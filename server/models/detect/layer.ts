import { kernel, Matrix } from "../../math/matrices.ts";
import type { Optimiser } from "./adam.ts";

export interface Layer {
  /** units × (inputs + 1): the last column holds the biases. */
  weights: Matrix;
  /** Each weight's L1 constant, where there is a penalty. */
  penalties?: Matrix;
  optimiser: Optimiser;
}

export function penaltiesOf({ rows, columns }: Matrix, l1: number): Matrix | undefined {
  return l1 > 0 ? new Matrix(rows, columns).fill((_, input) => (input < columns - 1 ? l1 : 0)) : undefined;
}

/** Takes a step against the gradient of the loss, which it overwrites. */
export function descend({ weights, penalties, optimiser }: Layer, gradient: Matrix, rate: number, step: number): void {
  if (penalties) kernel.penalise(gradient.address, weights.address, penalties.address, gradient.bytes);
  weights.blend(1, optimiser.direction(gradient, step), -rate);
}
