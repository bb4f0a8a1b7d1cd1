import { wordFlags } from "../../datasets/arrays/word-flags.ts";
import type { Dataset, Inputs } from "../../datasets/dataset.ts";
import type { TokenShares } from "./stored.ts";

export function tokenShares(dataset: Dataset): TokenShares {
  const counts = new Map<number, number>();
  let total = 0;
  for (const row of dataset.train) {
    const sample = dataset.batch([row]);
    const words = wordFlags(sample);
    Object.values(sample)[0].values.forEach((token, at) => {
      if (!words[at]) return;
      counts.set(token, (counts.get(token) ?? 0) + 1);
      total++;
    });
  }
  return { tokens: Int32Array.from(counts.keys()), shares: Float32Array.from(counts.values(), (n) => n / total) };
}

/** A sample's embeddings with the mean in place of each word's. Padding stays as it is. */
export function withMeanWords(embeddings: Float32Array, sample: Inputs, mean: Float32Array): Float32Array {
  const baseline = embeddings.slice();
  for (const [at, isWord] of wordFlags(sample).entries()) if (isWord) baseline.set(mean, at * mean.length);
  return baseline;
}
