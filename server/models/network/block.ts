import * as tf from "@tensorflow/tfjs-core";
import type { Random } from "../../math/random.ts";
import { kernels } from "../backends/kernels.ts";

export type Initialiser = (random: Random) => number;

/** Where a block declares what it stores. Each call returns an index into the list of that name in a `Pass`. */
export interface Declarations {
  weight(shape: number[], initialise: Initialiser): number;
  /** Something that is measured on the training data, and that gradients do not change. */
  statistic(shape: number[]): number;
}

/** One run of a batch through a network. */
export interface Pass {
  training: boolean;
  weights: tf.Tensor[];
  /** Training fills it with the batch's own. */
  statistics: tf.Tensor[];
  /** Where given, the way back fills it with the gradient of each weight. */
  gradients?: tf.Tensor[];
  /** For padded sentences, batch × words × 1: one at a word and zero at padding. */
  present?: tf.Tensor;
}

/** A gradient that is computed only if asked for: a network's first block needs none for its input. */
export type Gradient = () => tf.Tensor;

/** A block's output, and the way back from it. */
export interface Step {
  y: tf.Tensor;
  /** From the gradient of `y` to that of the input. */
  back(dy: tf.Tensor): Gradient;
}

/** Something that a network computes in inference. */
export interface Part {
  /** Of the output, without the batch axis. */
  shape: number[];
  /** Whether its output is an affine function of its input. */
  affine?: boolean;
  /** The same in smaller steps, of which the first may be affine. */
  parts?: Part[];
  run(x: tf.Tensor, pass: Pass): { y: tf.Tensor };
}

export interface Built extends Part {
  /** The shapes of features that it makes on the way, for an estimate of its memory. */
  inner?: number[][];
  run(x: tf.Tensor, pass: Pass): Step;
}

/**
 * A piece of a network, built for the shape of its input. Blocks carry their own gradients: TensorFlow.js's tape runs
 * several times as many kernels, and the slow ones.
 */
export type Block = (shape: number[], declare: Declarations) => Built;

/** PyTorch's default for dense and convolutional layers. */
export function fanIn(inputs: number): Initialiser {
  const bound = 1 / Math.sqrt(inputs);
  return (random) => random.uniform(-bound, bound);
}

/** He's initialisation, which keeps the scale of a signal through ReLUs. */
export function fanInForRelu(inputs: number): Initialiser {
  return fanIn(inputs / 6);
}

export function shapesIn(blocks: Built[]): number[][] {
  return blocks.flatMap(({ shape, inner }) => [shape, ...(inner ?? [])]);
}

/** Runs built blocks one after another. */
export function chain(blocks: Built[], x: tf.Tensor, pass: Pass): Step {
  const steps: Step[] = [];
  for (const block of blocks) steps.push(block.run(steps.at(-1)?.y ?? x, pass));
  return {
    y: steps.at(-1)?.y ?? x,
    back(dy): Gradient {
      let [gradient, previous]: [Gradient, tf.Tensor] = [() => dy, dy];
      for (const step of steps.toReversed()) {
        const current = gradient();
        // Freed now, not with the whole pass: together the gradients are as large as the features.
        if (previous !== dy && previous !== current) previous.dispose();
        [gradient, previous] = [step.back(current), current];
      }
      return gradient;
    },
  };
}

export function series(input: number[], parts: Built[]): Built {
  return {
    shape: parts.at(-1)?.shape ?? input,
    inner: shapesIn(parts),
    parts,
    run: (x, pass) => chain(parts, x, pass),
  };
}

export function sequence(...blocks: Block[]): Block {
  return (input, declare) => {
    const built: Built[] = [];
    for (const block of blocks) built.push(block(built.at(-1)?.shape ?? input, declare));
    return series(input, built);
  };
}

export function reshaped(x: tf.Tensor, shape: number[]): tf.Tensor {
  return tf.util.arraysEqual(x.shape, shape) ? x : tf.reshape(x, shape);
}

/** All axes but the last as one. */
export function asMatrix(x: tf.Tensor): tf.Tensor {
  const channels = x.shape[x.rank - 1];
  return reshaped(x, [x.size / channels, channels]);
}

/** Adds the outputs of two blocks that take the same input. */
export function sum(first: Block, second: Block): Block {
  return (shape, declare) => {
    const branches = [first(shape, declare), second(shape, declare)];
    return {
      shape: branches[0].shape,
      inner: shapesIn(branches),
      run(x, pass): Step {
        const [a, b] = branches.map((branch) => branch.run(x, pass));
        return {
          y: tf.add(a.y, b.y),
          back(dy): Gradient {
            const [fromA, fromB] = [a.back(dy), b.back(dy)];
            return () => tf.add(fromA(), fromB());
          },
        };
      },
    };
  };
}

export function relu(shape: number[]): Built {
  return {
    shape,
    run(x): Step {
      const y = tf.relu(x);
      return { y, back: (dy) => () => kernels().reluGradient(dy, y) };
    },
  };
}

export const flatten: Block = (shape) => {
  const size = tf.util.sizeFromShape(shape);
  return {
    shape: [size],
    affine: true,
    run: (x) => ({ y: reshaped(x, [x.shape[0], size]), back: (dy) => () => reshaped(dy, x.shape) }),
  };
};
