import * as tf from "@tensorflow/tfjs-core";
import { type Cell, kernels } from "../backends/kernels.ts";
import { type Block, type Built, fanIn, type Gradient, type Step, series } from "./block.ts";
import { denseOf } from "./dense.ts";

type Tensor = tf.Tensor;

/** One part of every step's cell, as (steps · batch) × units. */
type Joined = (name: string) => Tensor;

/** `drive` is what the input adds to the gates. `before` and `previous` are the last step's `state` and `hidden`. */
function advance(drive: Tensor, { state: before, hidden: previous }: Cell, recurrent: Tensor): Cell {
  const [i, f, g, o] = tf.split(tf.add(drive, kernels().product(previous, recurrent)), 4, 1);
  const [input, forget, candidate, output] = [tf.sigmoid(i), tf.sigmoid(f), tf.tanh(g), tf.sigmoid(o)];
  const state = tf.add(tf.mul(forget, before), tf.mul(input, candidate));
  const squashed = tf.tanh(state);
  return { input, forget, candidate, output, before, state, squashed, previous, hidden: tf.mul(output, squashed) };
}

function readForward(driven: Tensor, steps: number, recurrent: Tensor): Joined {
  const zeros = tf.zeros([driven.shape[0] / steps, recurrent.shape[0]]);
  return kernels().recur({
    steps,
    sequences: [driven],
    initial: { state: zeros, hidden: zeros },
    advance: ([drive], previous) => advance(drive, previous, recurrent),
  });
}

/** From the gradient of all steps' outputs to that of their gates. */
function gateGradients(joined: Joined, dHidden: Tensor, steps: number, recurrent: Tensor): Tensor {
  // The slopes do not depend on the recursion, so they take a few large ops instead of many small ones.
  const names = ["input", "forget", "candidate", "output", "before", "squashed"];
  const [input, forget, candidate, output, before, squashed] = names.map(joined);
  const bySigmoid = (factor: Tensor, y: Tensor): Tensor => tf.mul(factor, tf.sub(y, tf.mul(y, y)));
  const byTanh = (factor: Tensor, y: Tensor): Tensor => tf.sub(factor, tf.mul(factor, tf.mul(y, y)));
  const slopes = [
    bySigmoid(candidate, input),
    bySigmoid(before, forget),
    byTanh(input, candidate),
    bySigmoid(squashed, output),
  ];
  const [batch, units] = [dHidden.shape[0] / steps, recurrent.shape[0]];
  const backward = tf.transpose(recurrent);
  return kernels().recur({
    steps,
    sequences: [dHidden, byTanh(output, squashed), tf.concat(slopes, 1), forget],
    initial: { dGates: tf.zeros([batch, 4 * units]), carried: tf.zeros([batch, units]) },
    backwards: true,
    advance([dOwn, stateSlope, gateSlopes, kept], later): Cell {
      const dOutput = tf.add(dOwn, kernels().product(later.dGates, backward));
      const dState = tf.add(later.carried, tf.mul(dOutput, stateSlope));
      const dGates = tf.mul(tf.concat([dState, dState, dState, dOutput], 1), gateSlopes);
      return { dGates, carried: tf.mul(dState, kept) };
    },
  })("dGates");
}

/** From what each word adds to the gates, to the hidden states. */
function recurrence(shape: number[], recurrent: number): Built {
  return {
    shape,
    run(driven, { weights, gradients }): Step {
      const [batch, steps] = driven.shape;
      const byStep = (words: Tensor): Tensor => tf.reshape(tf.transpose(words, [1, 0, 2]), [steps * batch, -1]);
      const bySentence = (rows: Tensor): Tensor => tf.transpose(tf.reshape(rows, [steps, batch, -1]), [1, 0, 2]);
      const joined = readForward(byStep(driven), steps, weights[recurrent]);
      return {
        y: bySentence(joined("hidden")),
        back(dy): Gradient {
          const dGates = tf.tidy(() => gateGradients(joined, byStep(dy), steps, weights[recurrent]));
          if (gradients) gradients[recurrent] = kernels().product(joined("previous"), dGates, "a");
          return () => bySentence(dGates);
        },
      };
    },
  };
}

/** One layer that reads forward, with PyTorch's order of gates. Padding follows the words, so it cannot reach them. */
export function lstm(units: number): Block {
  return ([length, inputs], declare) => {
    const [driving, recurrent, bias] = [[inputs, 4 * units], [units, 4 * units], [4 * units]].map((shape) =>
      declare.weight(shape, fanIn(units)),
    );
    return series(
      [length, inputs],
      [denseOf([length, 4 * units], driving, bias), recurrence([length, units], recurrent)],
    );
  };
}
