import { UserError } from "../../../schema/errors.ts";
import type { Cell } from "../../../schema/inputs.ts";
import type { Sample } from "../dataset.ts";
import type { Encoder } from "../source.ts";
import { range } from "../values.ts";
import { dateText } from "./column.ts";
import { cellsOf, parseCell } from "./record.ts";

/** Standardised, with a missing value at the mean. */
interface NumberFeature {
  kind: "number" | "date";
  name: string;
  mean: number;
  deviation: number;
}

/** One input for each slot, which is 1 for the row's own. A value with no slot (−1) leaves all at 0. */
interface CategoryFeature {
  kind: "category";
  name: string;
  levels: string[];
  /** By level. */
  slots: number[];
  rareSlot: number;
  missingSlot: number;
  /** Of the training rows, by slot. */
  shares: number[];
}

export type Feature = NumberFeature | CategoryFeature;

export interface TableContent {
  kind: "table";
  features: Feature[];
  /** The user's own spellings of a missing value. */
  missing: string[];
  /** Each feature's raw values, or the indices of its levels. Rows are encoded when they are asked for. */
  arrays: (Float64Array | Int32Array)[];
}

/** Rows that are written together, so that their part of a batch stays in the processor's cache. */
const TILE = 256;

function cellOf(feature: Feature, value: number): Cell {
  if (feature.kind === "category") return feature.levels[value] ?? null;
  if (Number.isNaN(value)) return null;
  return feature.kind === "date" ? dateText(value) : value;
}

export function tableEncoder({ features, missing, arrays }: TableContent): Encoder {
  const means = features.map((feature) => (feature.kind === "category" ? feature.shares : [0]));
  let width = 0;
  const units = features.map(({ name }, index) => {
    width += means[index].length;
    return { name, entries: range(width - means[index].length, width) };
  });

  function encodeRows(columns: ArrayLike<number>[], rows: ArrayLike<number>): Float32Array {
    const encoded = new Float32Array(rows.length * width);
    for (let start = 0; start < rows.length; start += TILE) {
      const end = Math.min(rows.length, start + TILE);
      for (let index = 0; index < features.length; index++) {
        const [feature, values, offset] = [features[index], columns[index], units[index].entries[0]];
        for (let at = start; at < end; at++) {
          const value = values[rows[at]];
          if (feature.kind === "category") {
            const slot = value < 0 ? feature.missingSlot : (feature.slots[value] ?? feature.rareSlot);
            if (slot >= 0) encoded[at * width + offset + slot] = 1;
          } else encoded[at * width + offset] = (value - feature.mean) / feature.deviation || 0;
        }
      }
    }
    return encoded;
  }

  function sampleOf(
    values: number[],
    cells = features.map((feature, index) => cellOf(feature, values[index])),
  ): Sample {
    return {
      inputs: {
        x: {
          shape: [width],
          values: encodeRows(
            values.map((value) => [value]),
            [0],
          ),
        },
      },
      view: Object.fromEntries(features.map(({ name }, index) => [name, cells[index]])),
      units,
    };
  }

  return {
    modality: "table",
    shape: [width],
    units,
    baseline: Float32Array.from(means.flat()),
    batch: (rows) => ({ x: { shape: [rows.length, width], values: encodeRows(arrays, rows) } }),
    sample: (row) => sampleOf(arrays.map((values) => values[row])),
    async encode({ columns }): Promise<Sample> {
      if (!columns) throw new UserError("This run is of a table; give the input as `columns`.");
      const given = cellsOf(
        columns,
        features.map(({ name }) => name),
      );
      const values = features.map((feature, index) => parseCell(feature, given[index], missing));
      const isRare = (feature: Feature, index: number): boolean =>
        feature.kind === "category" && values[index] === feature.levels.length;
      return sampleOf(
        values,
        features.map((feature, index) => (isRare(feature, index) ? given[index] : cellOf(feature, values[index]))),
      );
    },
  };
}
