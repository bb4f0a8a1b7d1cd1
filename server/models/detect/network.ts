import { columnProduct, kernel, Matrix, product, rowProduct } from "../../math/matrices.ts";
import type { WeightMatrix } from "../../math/nid.ts";
import type { Random } from "../../math/random.ts";
import { dot } from "../../math/vectors.ts";
import { withoutDeadUnits } from "./dead-units.ts";
import type { Design } from "./designs.ts";
import { descend, type Layer, penaltiesOf } from "./layer.ts";
import { entriesOf, type Table } from "./table.ts";
import type { Learn, Term } from "./term.ts";

/** A dense network over some of a table's columns. Its features have a row for each unit, and a last row of ones. */
export class Network implements Term {
  readonly #design: Design;
  readonly #width: number;
  readonly #entries: Int32Array;
  #layers: Layer[];

  constructor(design: Design, table: Table, random: Random, columns = [...table.columns.keys()]) {
    const { hidden, draw, startsSilent, l1, Optimiser } = design;
    [this.#design, this.#width, this.#entries] = [design, table.width, Int32Array.from(entriesOf(table, columns))];
    const sizes = [this.#entries.length, ...hidden, table.objective.outputs];
    this.#layers = sizes.slice(1).map((units, depth) => {
      const inputs = sizes[depth];
      const weights = new Matrix(units, inputs + 1);
      if (depth < hidden.length || !startsSilent) weights.fill(() => draw(random, inputs));
      return { weights, penalties: penaltiesOf(weights, l1[depth ? 1 : 0]), optimiser: new Optimiser(weights) };
    });
  }

  #inputsOf(x: Float32Array, rows: Int32Array): Matrix {
    const [entries, width] = [this.#entries, this.#width];
    const inputs = new Matrix(entries.length + 1, rows.length);
    const { heap, start, stride } = inputs;
    const count = rows.length;
    for (let input = 0, line = start; input < entries.length; input++, line += stride) {
      const entry = entries[input];
      for (let at = 0; at < count; at++) heap[line + at] = x[rows[at] * width + entry];
    }
    return inputs;
  }

  addOutputs(sums: Float32Array, x: Float32Array, rows: Int32Array): Learn {
    const features: Matrix[] = [];
    const slopes: Matrix[] = [];
    let y = this.#inputsOf(x, rows);
    for (const { weights } of this.#layers) {
      const ones = y.start + (y.rows - 1) * y.stride;
      y.heap.fill(1, ones, ones + rows.length);
      features.push(y);
      if (features.length === this.#layers.length) y = product(weights, y);
      else {
        y = product(weights, y, new Matrix(weights.rows + 1, rows.length));
        const slope = new Matrix(weights.rows, rows.length);
        kernel[this.#design.activation](y.address, slope.address, slope.bytes);
        slopes.push(slope);
      }
    }
    const { heap, start, stride, rows: outputs } = y;
    for (let output = 0; output < outputs; output++)
      for (let at = 0; at < rows.length; at++) sums[at * outputs + output] += heap[start + output * stride + at];
    return (gradient, rate, step) => this.#learn(features, slopes, this.#slopeOfLoss(gradient, y), rate, step);
  }

  #slopeOfLoss(gradient: Float32Array, { rows: outputs, columns: count }: Matrix): Matrix {
    const size = this.#design.rootOfLoss ? Math.sqrt(dot(gradient, gradient) / count) : 1;
    const share = 1 / count / (size || 1);
    const dy = new Matrix(outputs, count);
    const { heap, start, stride } = dy;
    for (let output = 0; output < outputs; output++)
      for (let at = 0; at < count; at++) heap[start + output * stride + at] = share * gradient[at * outputs + output];
    return dy;
  }

  #learn(features: Matrix[], slopes: Matrix[], dy: Matrix, rate: number, step: number): void {
    for (let depth = features.length - 1, above = dy; depth >= 0; depth--) {
      const { weights } = this.#layers[depth];
      const gradient = rowProduct(above, features[depth]);
      if (depth > 0) {
        above = columnProduct(weights, above, weights.columns - 1);
        kernel.scale(above.address, slopes[depth - 1].address, above.bytes);
      }
      descend(this.#layers[depth], gradient, rate, step);
    }
  }

  /** Drops the units that are dead at this learning rate. */
  prune(rate: number): void {
    this.#layers = withoutDeadUnits(this.#layers, rate);
  }

  /** Without the biases. */
  matrices(): WeightMatrix[] {
    return this.#layers.map(({ weights }) => {
      const [inputs, units] = [weights.columns - 1, weights.rows];
      const values = new Float32Array(inputs * units).map((_, at) => weights.get(at % units, Math.floor(at / units)));
      return { shape: [inputs, units], values };
    });
  }

  /** Remembers the weights, and returns the way back to them. */
  save(): () => void {
    const layers = this.#layers;
    const saved = layers.map(({ weights }) => weights.values.slice());
    return () => {
      this.#layers = layers;
      for (const [depth, { weights }] of layers.entries()) weights.values.set(saved[depth]);
    };
  }
}
