import type { Modality } from "../../../schema/inputs.ts";
import type { Dataset, Sample, Unit } from "../../datasets/dataset.ts";
import { valueCount } from "../../datasets/values.ts";
import type { Heatmap } from "../../math/heatmaps.ts";
import { cloudMaps } from "./clouds.ts";
import { imageMaps } from "./images.ts";
import type { Subject } from "./scores.ts";
import { shapleyMaps } from "./shapley.ts";

export type { Heatmap };

const MAPPERS: Partial<Record<Modality, (subject: Subject) => Promise<Heatmap[]>>> = {
  image: imageMaps,
  text: shapleyMaps,
  table: shapleyMaps,
  cloud: cloudMaps,
};

/** The maps of a sample's component players. A cloud has two for each, and a plain array none. */
export async function componentHeatmaps(subject: Subject): Promise<Heatmap[]> {
  const mapper = MAPPERS[subject.dataset.modality];
  return mapper && subject.basis.rank > 0 ? mapper(subject) : [];
}

/** The maps of input players, shaped like those of components: 1 on the player's own unit. */
export function inputHeatmaps(dataset: Dataset, sample: Sample, units: Unit[]): Heatmap[] {
  const { modality } = dataset;
  const row = [sample.units.length];
  const shape = { image: dataset.grid, cloud: dataset.shape, text: row, table: row, array: undefined }[modality];
  if (!shape) return [];
  return units.map(({ name, entries }, player) => {
    const weights = new Float32Array(valueCount(shape));
    if (modality === "cloud") for (const entry of entries) weights[entry] = 1;
    else weights[sample.units.findIndex((unit) => unit.name === name && unit.entries[0] === entries[0])] = 1;
    return { player, method: "MASK", shape, weights };
  });
}
