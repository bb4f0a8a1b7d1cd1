import * as tf from "@tensorflow/tfjs-core";
import { portableKernels } from "./portable-kernels.ts";

type Tensor = tf.Tensor;

/** A batch that was normalised by its own statistics. */
export interface Normalised {
  y: Tensor;
  mean: Tensor;
  /** Unbiased. */
  variance: Tensor;
  back(dy: Tensor): { dx: Tensor; dScale: Tensor; dOffset: Tensor };
}

/** What one step of a recurrence computes, by name. */
export type Cell = Record<string, Tensor>;

interface Recurrence {
  steps: number;
  /** Matrices that hold the rows of one step after another's. */
  sequences: Tensor[];
  /** Stands for the cell before the first, with only what a step reads of it. */
  initial: Cell;
  /** From the last step to the first. */
  backwards?: boolean;
  advance(rows: Tensor[], previous: Cell): Cell;
}

/**
 * The operations of a network for which some backend has a quicker way than TensorFlow.js's own, or for which one has
 * no kernel at all. Channels come last. Temporaries are left to the caller's `tidy`.
 */
export interface Kernels {
  /** `x · weights + bias` for matrices. */
  affine(x: Tensor, weights: Tensor, bias: Tensor, relu: boolean): Tensor;
  /** The product of two matrices, either of them transposed. */
  product(a: Tensor, b: Tensor, transposed?: "a" | "b"): Tensor;
  /** `dy` where a ReLU's output `y` is positive. */
  reluGradient(dy: Tensor, y: Tensor): Tensor;
  /** The sum over all axes but the last. */
  channelSums(x: Tensor): Tensor;
  /** With TensorFlow's "same" padding. A bias brings a ReLU with it. */
  convolve(x: Tensor, filter: Tensor, stride: number, bias?: Tensor): Tensor;
  filterGradient(dy: Tensor, x: Tensor, filter: Tensor, stride: number): Tensor;
  imageGradient(dy: Tensor, x: Tensor, filter: Tensor, stride: number): Tensor;
  /** Batch norm in training. */
  normalise(x: Tensor, scale: Tensor, offset: Tensor): Normalised;
  /** Batch norm in inference. */
  normaliseBy(x: Tensor, scale: Tensor, offset: Tensor, mean: Tensor, variance: Tensor): Tensor;
  /** Adds each row of a matrix to the row of the result that its id names. */
  sumById(rows: Tensor, ids: Tensor, count: number): Tensor;
  /** Returns a function that joins one part of every step's cell into a sequence. */
  recur(recurrence: Recurrence): (name: string) => Tensor;
  /** Where a backend puts off its work, has it compute these tensors now. */
  settle(tensors: Tensor[]): Promise<void>;
}

const kernelsByBackend = new Map<string, Kernels>();

export function overrideKernels(backend: string, overrides: Partial<Kernels>): void {
  kernelsByBackend.set(backend, { ...portableKernels, ...overrides });
}

/** The kernels of the active backend. */
export function kernels(): Kernels {
  return kernelsByBackend.get(tf.getBackend()) ?? portableKernels;
}
