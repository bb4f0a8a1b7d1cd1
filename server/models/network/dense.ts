import { kernels } from "../backends/kernels.ts";
import {
  asMatrix,
  type Block,
  type Built,
  fanIn,
  type Gradient,
  type Initialiser,
  relu,
  reshaped,
  type Step,
} from "./block.ts";

/** A dense layer without a bias, which a batch norm after it would cancel. */
export function projection(units: number): Block {
  return (shape, declare) => {
    const inputs = shape[shape.length - 1];
    const matrix = declare.weight([inputs, units], fanIn(inputs));
    return {
      shape: shape.with(-1, units),
      affine: true,
      run(x, { weights, gradients }): Step {
        const { product } = kernels();
        const rows = asMatrix(x);
        return {
          y: reshaped(product(rows, weights[matrix]), x.shape.with(-1, units)),
          back(dy): Gradient {
            if (gradients) gradients[matrix] = product(rows, asMatrix(dy), "a");
            return () => reshaped(product(asMatrix(dy), weights[matrix], "b"), x.shape);
          },
        };
      },
    };
  };
}

/** A dense layer to outputs of some shape, from a matrix and a bias that are declared already. */
export function denseOf(shape: number[], matrix: number, bias: number, activated = false): Built {
  return {
    shape,
    ...(activated ? { parts: [denseOf(shape, matrix, bias), relu(shape)] } : { affine: true }),
    run(x, { weights, gradients }): Step {
      const { affine, product, reluGradient, channelSums } = kernels();
      const rows = asMatrix(x);
      const y = affine(rows, weights[matrix], weights[bias], activated);
      return {
        y: reshaped(y, x.shape.with(-1, weights[bias].size)),
        back(dy): Gradient {
          const dz = activated ? reluGradient(asMatrix(dy), y) : asMatrix(dy);
          if (gradients) [gradients[matrix], gradients[bias]] = [product(rows, dz, "a"), channelSums(dz)];
          return () => reshaped(product(dz, weights[matrix], "b"), x.shape);
        },
      };
    },
  };
}

/** A dense layer over the last axis. */
export function dense(units: number, activation: "relu" | "linear", initialise?: Initialiser): Block {
  return (shape, declare) => {
    const inputs = shape[shape.length - 1];
    const matrix = declare.weight([inputs, units], initialise ?? fanIn(inputs));
    const bias = declare.weight([units], initialise ?? fanIn(inputs));
    return denseOf(shape.with(-1, units), matrix, bias, activation === "relu");
  };
}
