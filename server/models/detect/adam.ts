import { kernel, Matrix } from "../../math/matrices.ts";

/** Keeps the state of one matrix of weights. */
export interface Optimiser {
  /** What to subtract from the weights at a learning rate of 1. It may overwrite the gradient. Steps count from 1. */
  direction(gradient: Matrix, step: number): Matrix;
}

export class Adam implements Optimiser {
  /** Decaying sums of the gradient and of its square. */
  readonly sums: Matrix;
  readonly squares: Matrix;
  readonly #momentum: number;
  readonly #decay: number;

  constructor({ rows, columns }: Matrix, momentum = 0.9, decay = 0.999) {
    [this.sums, this.squares] = [new Matrix(rows, columns), new Matrix(rows, columns)];
    [this.#momentum, this.#decay] = [momentum, decay];
  }

  direction(gradient: Matrix, step: number): Matrix {
    const [momentum, decay] = [this.#momentum, this.#decay];
    const toMeans = ((1 - momentum) / (1 - momentum ** step)) * Math.sqrt((1 - decay ** step) / (1 - decay));
    kernel.adam(gradient.address, this.sums.address, this.squares.address, momentum, decay, toMeans, gradient.bytes);
    return gradient;
  }

  /** The optimiser of weights that have been rearranged in the same way. */
  map(rearrange: (state: Matrix) => Matrix): Adam {
    const sums = rearrange(this.sums);
    return Object.assign(new Adam(sums, this.#momentum, this.#decay), { sums, squares: rearrange(this.squares) });
  }
}
