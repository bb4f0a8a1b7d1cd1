import { describe, expect, it } from "vitest";
import { columnProduct, kernel, Matrix, product } from "../../server/math/matrices.ts";
import { Random } from "../../server/math/random.ts";
import { cosineSimilarity } from "../../server/math/shapley.ts";
import { Adam } from "../../server/models/detect/adam.ts";
import { withoutDeadUnits } from "../../server/models/detect/dead-units.ts";
import { LASSO, SMALL, SMOOTH } from "../../server/models/detect/designs.ts";
import { crossEntropy, squaredError } from "../../server/models/detect/loss.ts";
import { Network } from "../../server/models/detect/network.ts";
import { Soap } from "../../server/models/detect/soap.ts";
import { predict } from "../../server/models/detect/term.ts";
import { trainTerms } from "../../server/models/detect/train.ts";

const listsOf = (matrix) =>
  Array.from({ length: matrix.rows }, (_, row) =>
    Array.from({ length: matrix.columns }, (_, column) => matrix.get(row, column)),
  );
const matrixOf = (lists) => new Matrix(lists.length, lists[0].length).fill((row, column) => lists[row][column]);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const ACTIVATIONS = { relu: (x) => Math.max(0, x), silu: (x) => x / (1 + Math.exp(-x)) };
const normals = (count, random) => Float32Array.from({ length: count }, () => random.normal());

function expectClose(actual, expected, tolerance) {
  expect(actual).toHaveLength(expected.length);
  expect(Math.max(...Array.from(actual, (value, at) => Math.abs(value - expected[at])))).toBeLessThan(tolerance);
}

describe("losses", () => {
  it("gives the squared error and its slope", () => {
    expect(squaredError(Float32Array.of(3, -1), Float32Array.of(1, 0))).toEqual({
      losses: Float32Array.of(4, 1),
      gradient: Float32Array.of(4, -2),
    });
  });

  it("gives the cross-entropy of saturated logits too", () => {
    const { losses, gradient } = crossEntropy(Float32Array.of(0, Math.log(3), 1000, 0), Float32Array.of(0, 1));
    expectClose(losses, [Math.log(4), 1000], 1e-6);
    expectClose(gradient, [-0.75, 0.75, 1, -1], 1e-6);
  });
});

it("gives SiLU and its slope far into both tails", () => {
  const x = Array.from({ length: 801 }, (_, index) => (index - 400) / 4);
  const [values, slopes] = [matrixOf([x]), new Matrix(1, x.length)];
  kernel.silu(values.address, slopes.address, values.bytes);
  const { silu } = ACTIVATIONS;
  expectClose(listsOf(values)[0], x.map(silu), 1e-5);
  expectClose(
    listsOf(slopes)[0],
    x.map((each) => (silu(each + 1e-5) - silu(each - 1e-5)) / 2e-5),
    1e-5,
  );
});

describe.each([
  ["NID's", LASSO],
  ["the probed", SMOOTH],
])("%s network", (_, kind) => {
  const [count, width, outputs, l1] = [37, 5, 3, [0.02, 0.01]];
  const table = { width, objective: { outputs }, columns: [{ entries: [1] }, { entries: [0] }, { entries: [3, 4] }] };
  const random = new Random("network");
  const [x, y] = [normals(count * width, random), normals(count * outputs, random)];
  const rows = random.permutation(count);

  /** A network whose optimiser notes its weights and gradients, and follows the gradient as it is. */
  function build() {
    const layers = [];
    class Optimiser {
      constructor(weights) {
        layers.push(Object.assign(this, { weights, start: listsOf(weights) }));
      }
      direction(gradient) {
        this.gradient = listsOf(gradient);
        return gradient;
      }
    }
    return { layers, network: new Network({ ...kind, hidden: [17, 6], l1, Optimiser }, table, random, [0, 2]) };
  }

  /** In float64, by plain loops. */
  const outputsOf = (matrices) =>
    [...rows].flatMap((row) =>
      matrices.reduce(
        (inputs, matrix, depth) =>
          matrix
            .map((unit) => sum(inputs.concat(1).map((input, at) => input * unit[at])))
            .map((each) => (depth < 2 ? ACTIVATIONS[kind.activation](each) : each)),
        [1, 3, 4].map((entry) => x[row * width + entry]),
      ),
    );

  function lossOf(matrices) {
    const error = sum(outputsOf(matrices).map((output, at) => (output - y[at]) ** 2)) / count;
    const norms = matrices.map((matrix) => sum(matrix.flatMap((unit) => unit.slice(0, -1).map(Math.abs))));
    return (kind.rootOfLoss ? Math.sqrt(error) : error) + l1[0] * norms[0] + l1[1] * (norms[1] + norms[2]);
  }

  it("has the outputs of plain loops, and the gradient of finite differences", () => {
    const { layers, network } = build();
    const matrices = layers.map(({ start }) => start);
    const sums = new Float32Array(count * outputs);
    const learn = network.addOutputs(sums, x, rows);
    expectClose(sums, outputsOf(matrices), 1e-5);

    learn(squaredError(sums, y).gradient, 0.5, 1);
    for (const { start, gradient, weights } of layers) {
      const slopes = start.flatMap((unit) =>
        unit.map((weight, at) => {
          const [above, below] = [1e-7, -1e-7, 0].map((change) => {
            unit[at] = weight + change;
            return lossOf(matrices);
          });
          return (above - below) / 2e-7;
        }),
      );
      expectClose(gradient.flat(), slopes, 1e-5);
      expectClose(
        listsOf(weights).flat(),
        start.flat().map((weight, at) => weight - 0.5 * slopes[at]),
        1e-5,
      );
    }
  });

  it("goes back to saved weights, and gives them to NID without the biases", () => {
    const { layers, network } = build();
    const restore = network.save();
    network.addOutputs(new Float32Array(count * outputs), x, rows)(y, 0.5, 1);
    restore();
    const [{ shape, values }] = network.matrices();
    expect(shape).toEqual([3, 17]);
    expect([...values]).toEqual([0, 1, 2].flatMap((input) => layers[0].start.map((unit) => unit[input])));
  });
});

it("changes no prediction by adding a small network", () => {
  const random = new Random("silent");
  const table = { width: 1, objective: { outputs: 2 }, columns: [{ entries: [0] }] };
  const before = normals(1000, random);
  expect(predict([new Network(SMALL, table, random)], table, normals(500, random), before)).toEqual(before);
});

it("ends training with the weights that had the least validation error", () => {
  const random = new Random("overfit");
  const x = normals(100, random);
  const split = (slope) => ({ rows: new Int32Array(100), x, y: x.map((value) => slope * value) });
  const [train, validation] = [split(2), split(1)];
  const table = {
    width: 1,
    objective: { outputs: 1 },
    columns: [{ entries: [0] }],
    loss: squaredError,
    train,
    validation,
  };
  const terms = [new Network(SMALL, table, random)];
  trainTerms(terms, table, { schedule: { steps: 200, batchSize: 20, rate: 0.003 }, random });
  // It passes the validation slope on its way, and errs by about 1 at both ends.
  expect(sum(squaredError(predict(terms, table, x), validation.y).losses) / 100).toBeLessThan(0.5);
});

it("takes the steps of Kingma and Ba's Adam", () => {
  const random = new Random("adam");
  const adam = new Adam(new Matrix(1, 1));
  for (let step = 1, mean = 0, square = 0; step <= 50; step++) {
    const slope = random.normal();
    [mean, square] = [0.9 * mean + 0.1 * slope, 0.999 * square + 0.001 * slope ** 2];
    const expected = mean / (1 - 0.9 ** step) / Math.sqrt(square / (1 - 0.999 ** step));
    expect(adam.direction(matrixOf([[slope]]), step).get(0, 0)).toBeCloseTo(expected, 5);
  }
});

it("drops a unit only once its weights in and out are all under the learning rate", () => {
  const layers = [
    [
      [1e-3, 7],
      [2, 8],
      [1e-3, 9],
    ],
    [[1e-3, 1e-3, -3, 5]],
  ].map((lists) => {
    const [weights, penalties] = [matrixOf(lists), matrixOf(lists)];
    const optimiser = new Adam(weights);
    optimiser.direction(matrixOf(lists), 1);
    return { weights, penalties, optimiser };
  });
  const pruned = withoutDeadUnits(layers, 0.01);
  for (const part of [(layer) => layer.weights, (layer) => layer.penalties, (layer) => layer.optimiser.sums])
    expectClose(
      pruned.flatMap((layer) => listsOf(part(layer)).flat()),
      [2, 8, 1e-3, 9, 1e-3, -3, 5],
      1e-6,
    );
});

it("lets SOAP solve least squares whose inputs are nearly collinear", () => {
  const random = new Random("soap");
  const shared = normals(50, random);
  const x = new Matrix(50, 6).fill((row) => shared[row] + 0.02 * random.normal());
  const error = new Matrix(6, 3).fill(() => random.normal());
  const optimiser = new Soap(error);
  for (let step = 1; step <= 600; step++)
    error.blend(1, optimiser.direction(columnProduct(x, product(x, error)), step), -0.05 * (1 - step / 601));
  expectClose(listsOf(error).flat(), new Array(18).fill(0), 0.01);
});

it("keeps SOAP's momentum pointing the same way when its axes turn", () => {
  const random = new Random("turn");
  const optimiser = new Soap(new Matrix(6, 5));
  // Entries of one size get one scale from Adam, so the direction is the momentum's along any axes.
  const signs = listsOf(new Matrix(6, 5).fill(() => Math.sign(random.normal())));
  for (let step = 2; step <= 40; step++) optimiser.direction(matrixOf(signs), step);
  const coasting = listsOf(optimiser.direction(new Matrix(6, 5), 41));
  expect(cosineSimilarity(coasting.flat(), signs.flat())).toBeCloseTo(1, 4);
});
