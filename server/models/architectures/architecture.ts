import type { Modality } from "../../../schema/inputs.ts";
import type { WorkSize } from "../model.ts";
import type { Block } from "../network/block.ts";
import type { OptimiserName } from "../training/optimisers.ts";

/** What the data decides of a network. */
export interface Dimensions {
  /** The shape of one sample. */
  input: number[];
  outputs: number;
  /** The number of token ids, or 0. */
  vocabulary: number;
}

/** Stored checkpoints are read by these stages, so a change of shape or order needs a new name. */
export interface Architecture {
  modalities: Modality[];
  size: WorkSize;
  /** The default layer. */
  cut: string;
  optimiser: OptimiserName;
  learningRate: number;
  batchSize(trainingRows: number): number;
  stages(dimensions: Dimensions): Record<string, Block>;
}
