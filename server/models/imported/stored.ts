import type { OutputKind } from "../../../schema/options/imported.ts";
import type { CheckpointScore, Layer, WorkSize } from "../model.ts";

/** Marks a folder as a model that was trained elsewhere. It is written last. */
export const IMPORTED_FILE = "imported.cbor";

/** How often each token occurs in the training data, as a share of all that are not padding. */
export interface TokenShares {
  tokens: Int32Array;
  shares: Float32Array;
}

/** The contents of `IMPORTED_FILE`. Tensors have the names that the last checkpoint gives them. */
export interface StoredImport {
  format: 1;
  name: string;
  size: WorkSize;
  tensors: string[];
  layers: Layer[];
  entry: string;
  /** The tensor that outputs are read from, and what it holds. */
  output: { tensor: string; kind: OutputKind; width: number };
  /** Set where the entry layer embeds tokens. */
  vocabulary?: TokenShares;
  checkpoints: { file: string; fingerprint: string; score: CheckpointScore }[];
}
