import { columnProduct, Matrix, product, rowProduct } from "../../math/matrices.ts";
import { largestMagnitude, orthonormalise } from "../../math/vectors.ts";
import { Adam, type Optimiser } from "./adam.ts";

const [MOMENTUM, SQUARES_DECAY, COVARIANCE_DECAY] = [0.95, 0.99, 0.95];
const STEPS_PER_COVARIANCE = 4;
const STEPS_PER_BASIS = 40;
/** A basis costs the cube of its size, so a longer side of a matrix is left unrotated. */
const LONGEST_ROTATED = 256;
/** Keeps the directions that no gradient has taken apart from each other. */
const RIDGE = { share: 1e-6, least: 1e-16 };

/** The principal axes of the gradients along one side of a matrix. */
class Axes {
  readonly #covariance: Matrix;
  readonly asRows: Matrix;
  readonly asColumns: Matrix;

  constructor(size: number) {
    const identity = (): Matrix => new Matrix(size, size).fill((row, column) => Number(row === column));
    [this.#covariance, this.asRows, this.asColumns] = [new Matrix(size, size), identity(), identity()];
  }

  observe(outerProduct: Matrix): void {
    this.#covariance.blend(COVARIANCE_DECAY, outerProduct, 1);
  }

  /** One step of orthogonal iteration, which keeps each axis in its place as it turns. */
  turn(): void {
    const turned = product(this.asRows, this.#covariance);
    turned.blend(1, this.asRows, RIDGE.share * largestMagnitude(this.#covariance.values) + RIDGE.least);
    const axes: Float64Array[] = [];
    for (let row = 0, at = turned.start; row < turned.rows; row++, at += turned.stride) {
      const axis = new Float64Array(turned.heap.subarray(at, at + turned.columns));
      orthonormalise(axis, axes);
      axes.push(axis);
    }
    this.asRows.fill((axis, entry) => axes[axis][entry]);
    this.asColumns.fill((entry, axis) => axes[axis][entry]);
  }
}

/**
 * SOAP (Vyas and others, 2024) for one matrix: Adam along the principal axes of the gradient's rows and columns. In the
 * same time it fits a smooth function tens of times more closely than Adam, which is what shows weak interactions.
 */
export class Soap implements Optimiser {
  readonly #left?: Axes;
  readonly #right?: Axes;
  readonly #adam: Adam;

  constructor(weights: Matrix) {
    [this.#left, this.#right] = [weights.rows, weights.columns].map((size) =>
      size > 1 && size <= LONGEST_ROTATED ? new Axes(size) : undefined,
    );
    this.#adam = new Adam(weights, MOMENTUM, SQUARES_DECAY);
  }

  #rotate(matrix: Matrix, way: "in" | "out"): Matrix {
    const half = this.#left ? product(way === "in" ? this.#left.asRows : this.#left.asColumns, matrix) : matrix;
    return this.#right ? product(half, way === "in" ? this.#right.asColumns : this.#right.asRows) : half;
  }

  direction(gradient: Matrix, step: number): Matrix {
    if (step % STEPS_PER_COVARIANCE === 1) {
      this.#left?.observe(rowProduct(gradient, gradient));
      this.#right?.observe(columnProduct(gradient, gradient));
    }
    if (step % STEPS_PER_BASIS === 1) {
      const momentum = this.#rotate(this.#adam.sums, "out");
      this.#left?.turn();
      this.#right?.turn();
      this.#adam.sums.blend(0, this.#rotate(momentum, "in"), 1);
    }
    return this.#rotate(this.#adam.direction(this.#rotate(gradient, "in"), step), "out");
  }
}
