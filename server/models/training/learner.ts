import * as tf from "@tensorflow/tfjs-core";
import type { NdArray } from "../../datasets/dataset.ts";
import { kernels } from "../backends/kernels.ts";
import type { Pass } from "../network/block.ts";
import { evaluate, type Network, presence, toTensor } from "../network/network.ts";
import type { Optimiser } from "./optimisers.ts";

export interface LearnerState {
  weights: Float32Array;
  /** The optimiser's state. */
  slots: Float32Array[];
  steps: number;
}

/** A network in training, held on the device. */
export class Learner {
  readonly #network: Network;
  readonly #optimiser: Optimiser;
  /** The weights, then the optimiser's slots. */
  #vectors: tf.Tensor[];
  #steps: number;

  constructor(network: Network, optimiser: Optimiser, state: LearnerState) {
    this.#network = network;
    this.#optimiser = optimiser;
    this.#vectors = [state.weights, ...state.slots].map((values) => tf.tensor1d(values));
    this.#steps = state.steps;
  }

  async step(x: NdArray, lossGradient: (outputs: tf.Tensor) => tf.Tensor, rate: number): Promise<void> {
    const [network, current] = [this.#network, this.#vectors];
    this.#vectors = tf.tidy(() => {
      const gradient = tf.tidy(() => {
        const gradients: tf.Tensor[] = [];
        const weights = network.weights.unpack(current[0]);
        const pass: Pass = { training: true, weights, statistics: [], gradients, present: presence(x) };
        const { y, back } = network.differentiate(toTensor(x), pass);
        back(lossGradient(y));
        return network.weights.pack(gradients);
      });
      return this.#optimiser.update(current, gradient, rate, ++this.#steps);
    });
    tf.dispose(current);
    await kernels().settle(this.#vectors);
  }

  /** Waits until a GPU has done the steps that it was given. */
  async catchUp(): Promise<void> {
    await evaluate(() => tf.slice(this.#vectors[0], 0, 1));
  }

  async read(): Promise<LearnerState> {
    const vectors: Float32Array[] = [];
    for (const vector of this.#vectors) vectors.push(await vector.data<"float32">());
    return { weights: vectors[0], slots: vectors.slice(1), steps: this.#steps };
  }

  [Symbol.dispose](): void {
    tf.dispose(this.#vectors);
  }
}
