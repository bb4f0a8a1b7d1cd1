import type { Draft } from "../../schema/folder.ts";
import type { BackendChoice } from "../../schema/options/model.ts";
import type { Reporter } from "../../schema/progress.ts";
import type { Inputs } from "../datasets/dataset.ts";

/** A place where a model can be cut. */
export interface Layer {
  name: string;
  /** Without the batch axis; -1 stands for a length that follows the input. */
  shape: number[];
  /** Set where the feature is a map over an image. */
  channels?: "first" | "last";
  /** The PyTorch module whose output this is. */
  module?: string;
}

export type Backend = Exclude<BackendChoice, "auto">;

/** Small work is done before a quicker backend would have started. */
export type WorkSize = "small" | "large";

export interface Runtime {
  backend: Backend;
  device: string;
}

/** What is known of one checkpoint. The metric is accuracy or R². */
export interface CheckpointScore {
  epoch: number;
  trainLoss: number | null;
  testLoss: number | null;
  trainMetric: number | null;
  testMetric: number | null;
}

/**
 * A batch of altered features at one layer. Row k is `origin + Σᵢ weights[k, i] · shifts[i]`, which covers both kinds
 * of player: an absent player has weight 1, and its shift leads from the sample's value to the baseline.
 */
export interface MaskBatch {
  /** The sample. Tensors that go round the cut keep the values that it gives them. */
  inputs: Inputs;
  layer: string;
  origin: Float32Array;
  /** players × origin.length */
  shifts: Float32Array;
  /** count × players */
  weights: Float32Array;
  count: number;
}

/**
 * The checkpoints of one network, in inference mode: all that an analysis knows of a model. Calls must not overlap.
 * Checkpoints are loaded on demand and kept in a cache of bounded size.
 */
export interface Model extends Disposable {
  readonly name: string;
  readonly runtime: Runtime;
  /** In order of epoch. */
  readonly checkpoints: CheckpointScore[];
  /** In order of computation. */
  readonly layers: Layer[];
  /** The layer at which inputs are masked: the input itself, or the embedding of tokens. */
  readonly entry: string;
  /** Identifies one checkpoint's weights, whichever others stand beside it. */
  fingerprint(epoch: number): string;
  /** One sample's flat feature at a layer. */
  feature(epoch: number, inputs: Inputs, layer: string): Promise<Float32Array>;
  /** The mean input at the entry layer, as long as this sample's feature there. */
  baseline(epoch: number, inputs: Inputs): Promise<Float32Array>;
  /** count × outputs: logits (one alone is the log-odds of class 1), or predictions in the target's own units. */
  outputs(epoch: number, batch: MaskBatch): Promise<Float32Array | Float64Array>;
  /** count × width: the flat features that the batch gives at a later layer, or at its own. */
  features(epoch: number, batch: MaskBatch, layer: string): Promise<Float32Array>;
  /** The outputs of whole inputs that have a leading batch axis, as `outputs` gives them. */
  predict(epoch: number, inputs: Inputs): Promise<Float32Array | Float64Array>;
  /**
   * For each of a batch of inputs, the gradient with respect to it of `direction · feature`, where `directions` holds
   * one direction for each. Only models that can differentiate have it.
   */
  gradients?(epoch: number, inputs: Inputs, layer: string, directions: Float32Array): Promise<Float32Array>;
  /** For a built-in MLP, each dense layer's matrix as inputs × outputs. */
  denseWeights?(epoch: number): Promise<{ shape: [number, number]; values: Float32Array }[]>;
}

/** A model before the long work: enough to check the options, to name a run, and to find it in the store. */
export interface ModelPlan {
  readonly name: string;
  /** Of all that decides the checkpoints: the data, the resolved settings and the backend, or the files' contents. */
  readonly hash: string;
  /** The resolved settings, for the manifest. */
  readonly settings: Record<string, unknown>;
  readonly runtime: Runtime;
  readonly epochs: number[];
  readonly layers: Layer[];
  readonly entry: string;
  /** The paper's cut. A model trained elsewhere has none. */
  readonly defaultLayer?: string;
  /** Whether Interplay trains it. */
  readonly builtIn: boolean;
  /** Trains or copies the checkpoints into a draft, going on from what it already holds. */
  build(draft: Draft, reporter: Reporter): Promise<void>;
}
