import * as tf from "@tensorflow/tfjs-core";
import { unknownName } from "../../../schema/suggest.ts";
import type { NdArray } from "../../datasets/dataset.ts";
import type { Layer } from "../model.ts";
import {
  type Block,
  type Built,
  chain,
  type Declarations,
  type Part,
  type Pass,
  type Step,
  shapesIn,
} from "./block.ts";
import { Layout } from "./layout.ts";

/** A list of named stages. The first is the entry, and a model can be cut after any but the last. */
export class Network {
  readonly weights = new Layout();
  readonly statistics = new Layout();
  readonly layers: Layer[];
  readonly #stages: Built[] = [];

  constructor(stages: Record<string, Block>, input: number[]) {
    const declare: Declarations = {
      weight: (shape, initialise) => this.weights.add(shape, initialise),
      statistic: (shape) => this.statistics.add(shape, () => 0),
    };
    for (const block of Object.values(stages)) this.#stages.push(block(this.#stages.at(-1)?.shape ?? input, declare));
    this.layers = Object.keys(stages)
      .slice(0, -1)
      .map((name, index) => {
        const { shape } = this.#stages[index];
        return { name, shape, ...(shape.length === 3 && { channels: "last" as const }) };
      });
  }

  #indexOf(layer: string): number {
    const names = this.layers.map(({ name }) => name);
    if (!names.includes(layer)) throw unknownName("layer", layer, names);
    return names.indexOf(layer);
  }

  /** The stages after `from` up to `to`; by default from the raw input to the outputs. */
  #between(from?: string, to?: string): Built[] {
    return this.#stages.slice(from ? this.#indexOf(from) + 1 : 0, to ? this.#indexOf(to) + 1 : undefined);
  }

  shapeAt(layer: string): number[] {
    return this.layers[this.#indexOf(layer)].shape;
  }

  /** The size of a sample's largest feature from a layer on, where its input has the given length. */
  widest(length: number, from?: string): number {
    const shapes = [from ? this.shapeAt(from) : [], ...shapesIn(this.#between(from))];
    const sizes = shapes.map((shape) => tf.util.sizeFromShape(shape.map((size) => (size < 0 ? length : size))));
    return Math.max(...sizes);
  }

  /** Keeps all that the way back needs, for the caller's `tidy` to free. */
  differentiate(x: tf.Tensor, pass: Pass, from?: string, to?: string): Step {
    return chain(this.#between(from, to), x, pass);
  }

  infer(x: tf.Tensor, pass: Pass, to?: string): tf.Tensor {
    return through(this.#between(undefined, to), x, pass);
  }

  /** What follows a layer. */
  after(layer: string, to?: string): Part[] {
    return this.#between(layer, to);
  }
}

/** Parts as those that are affine and come first, and the rest. */
export function splitAffine(parts: Part[]): [affine: Part[], rest: Part[]] {
  const [first, ...others] = parts;
  if (first?.parts) return splitAffine([...first.parts, ...others]);
  if (!first?.affine) return [[], parts];
  const [affine, rest] = splitAffine(others);
  return [[first, ...affine], rest];
}

/** Frees each feature once the next is made. */
export function through(parts: Part[], x: tf.Tensor, pass: Pass): tf.Tensor {
  return parts.reduce((feature, part) => {
    const next = tf.tidy(() => part.run(feature, pass).y);
    if (feature !== x && feature !== next) feature.dispose();
    return next;
  }, x);
}

export function toTensor({ values, shape }: NdArray): tf.Tensor {
  return tf.tensor(values, shape, values instanceof Int32Array ? "int32" : "float32");
}

/** A pass's `present` for a batch of inputs: nothing unless they are token ids with padding. */
export function presence({ values, shape }: NdArray): tf.Tensor | undefined {
  if (!(values instanceof Int32Array && values.includes(0))) return undefined;
  return tf.tensor(Float32Array.from(values, Math.sign), [...shape, 1]);
}

/** Computes a tensor, reads it, and frees everything. */
export async function evaluate(compute: () => tf.Tensor): Promise<Float32Array> {
  const tensor = tf.tidy(compute);
  try {
    return await tensor.data<"float32">();
  } finally {
    tensor.dispose();
  }
}
