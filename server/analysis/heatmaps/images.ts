import type { Heatmap } from "../../math/heatmaps.ts";
import { maskedScores, type Subject, signsOf } from "./scores.ts";

/** Each position's share of a component's score. */
function positionMaps({ basis }: Subject, feature: Float32Array, shape: number[], channelsFirst: boolean): Heatmap[] {
  const positions = shape[0] * shape[1];
  const channels = feature.length / positions;
  return signsOf(basis, feature).map((sign, player) => {
    const shares = new Float64Array(positions);
    for (let at = 0; at < feature.length; at++) {
      const position = channelsFirst ? at % positions : Math.floor(at / channels);
      shares[position] += basis.directions[player * feature.length + at] * (feature[at] - basis.mean[at]);
    }
    return { player, method: "POSITIONS", shape, weights: Float32Array.from(shares, (share) => sign * share) };
  });
}

/** What a component's score loses when each patch is masked. */
async function occlusionMaps(subject: Subject, grid: number[]): Promise<Heatmap[]> {
  const patches = subject.sample.units.length;
  // The last copy has every patch.
  const scores = await maskedScores(subject, patches + 1, (copy, patch) => copy === patch);
  return scores.map((values, player) => {
    const whole = values[patches];
    const weights = Float32Array.from(values.subarray(0, patches), (score) => Math.sign(whole) * (whole - score));
    return { player, method: "OCCLUSION", shape: grid, weights };
  });
}

export async function imageMaps(subject: Subject): Promise<Heatmap[]> {
  const { model, dataset, sample, epoch, layer } = subject;
  const cut = model.layers.find(({ name }) => name === layer);
  if (cut?.channels && cut.shape.length === 3) {
    const shape = cut.channels === "first" ? cut.shape.slice(1) : cut.shape.slice(0, 2);
    // One position shows nothing, and a side that follows the input is not known.
    if (Math.min(...shape) > 0 && Math.max(...shape) > 1) {
      return positionMaps(subject, await model.feature(epoch, sample.inputs, layer), shape, cut.channels === "first");
    }
  }
  return dataset.grid ? occlusionMaps(subject, dataset.grid) : [];
}
