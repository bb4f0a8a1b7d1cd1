import { UserError } from "../../../schema/errors.ts";
import { cloudDisplay } from "../clouds/display.ts";
import type { Inputs, Sample } from "../dataset.ts";
import { gridOf, patchesOf } from "../images/patches.ts";
import { type BlackAndWhite, imageView } from "../images/view.ts";
import type { Encoder } from "../source.ts";
import { cellsOf } from "../tables/record.ts";
import { gather, range, transposeRows, type Values, valueCount } from "../values.ts";
import { list, quote } from "../wording.ts";
import { modelValues } from "./ready.ts";
import { imageLayout, isCloud } from "./shapes.ts";
import { wordFlags } from "./word-flags.ts";

export interface ArrayContent {
  kind: "array";
  inputs: { name: string; shape: number[] }[];
  /** For each input, samples × its shape. */
  arrays: (Float32Array | Int32Array)[];
  levels: BlackAndWhite;
  baseline?: number[];
  featureNames?: string[];
  /** Set where the first input is token ids: the names that are known for them. */
  tokens?: [number, string][];
}

/** What the first input is taken for, and how a sample of it is shown. */
type Display = Pick<Encoder, "modality" | "channels" | "grid" | "units" | "vocabulary"> & {
  show(values: Values, inputs: Inputs): Omit<Sample, "inputs">;
};

/** An array that is none of the known kinds is cut into at most this many runs of values. */
const MAX_SLICES = 64;

function displayOf({ inputs: [{ shape }], levels, featureNames, tokens }: ArrayContent): Display {
  if (tokens) {
    const names = new Map(tokens);
    function show(values: Values, inputs: Inputs): Omit<Sample, "inputs"> {
      const units = wordFlags(inputs).flatMap((isWord, at) =>
        isWord ? [{ name: names.get(values[at]) ?? `#${values[at]}`, entries: range(at, at + 1) }] : [],
      );
      return { view: { words: units.map(({ name }) => name) }, units };
    }
    return { modality: "text", vocabulary: levels[1] + 1, show };
  }
  if (featureNames) {
    const units = featureNames.map((name, index) => ({ name, entries: range(index, index + 1) }));
    const show: Display["show"] = (values) => ({
      view: Object.fromEntries(featureNames.map((name, index) => [name, Number(values[index].toPrecision(7))])),
      units,
    });
    return { modality: "table", units, show };
  }
  if (isCloud(shape)) return { modality: "cloud", show: (values) => cloudDisplay(values) };
  const size = valueCount(shape);
  const image = imageLayout(shape);
  if (image) {
    const { channels } = image.size;
    const units = patchesOf(image.size, image.channels);
    const channelsLast = (values: Values): Values =>
      image.channels === "first" ? transposeRows(values, channels, size / channels) : values;
    const show: Display["show"] = (values) => ({ view: imageView(channelsLast(values), image.size, levels), units });
    return { modality: "image", channels: image.channels, grid: gridOf(image.size), show };
  }
  const axis = Math.max(
    0,
    shape.findIndex((length) => length > 1),
  );
  const length = shape[axis] ?? 1;
  const slices = Math.min(length, MAX_SLICES);
  const units = Array.from({ length: slices }, (_, slice) => {
    const [from, to] = [slice, slice + 1].map((edge) => Math.floor((edge * length) / slices));
    return {
      name: `[${"0, ".repeat(axis)}${to - from > 1 ? `${from}:${to}` : from}]`,
      entries: range((from * size) / length, (to * size) / length),
    };
  });
  return { modality: "array", show: (values) => ({ view: { shape, values: [...values] }, units }) };
}

export function arrayEncoder(content: ArrayContent): Encoder {
  const { inputs, arrays, baseline, featureNames } = content;
  const { show, ...display } = displayOf(content);
  const pick = (rows: ArrayLike<number>): ArrayContent["arrays"] =>
    arrays.map((values, index) => gather(values, rows, valueCount(inputs[index].shape)));
  const named = (values: ArrayContent["arrays"], batch: number[]): Inputs =>
    Object.fromEntries(
      inputs.map(({ name, shape }, index) => [name, { shape: [...batch, ...shape], values: values[index] }]),
    );
  const sampleOf = (values: ArrayContent["arrays"]): Sample => ({
    inputs: named(values, []),
    ...show(values[0], named(values, [])),
  });

  return {
    ...display,
    shape: inputs[0].shape,
    baseline: baseline && Float32Array.from(baseline),
    batch: (rows) => named(pick(rows), [rows.length]),
    sample: (row) => sampleOf(pick([row])),
    async encode(raw): Promise<Sample> {
      const given = new Map(Object.entries(raw.arrays ?? {}));
      if (raw.columns && featureNames)
        given.set(
          "x",
          cellsOf(raw.columns, featureNames).map((cell) => Number(cell ?? Number.NaN)),
        );
      const values = inputs.map(({ name, shape }, index) => {
        const flat = given.get(name) ?? (index === 0 ? given.get("x") : undefined);
        if (!flat)
          throw new UserError(
            `This run's model was trained elsewhere; give its ready inputs as \`arrays\`: ${list(inputs.map(({ name }) => name))}.`,
          );
        if (flat.length !== valueCount(shape))
          throw new UserError(
            `The input ${quote(name)} has ${flat.length} values, but the model takes ${valueCount(shape)}.`,
          );
        return modelValues(Float64Array.from(flat), arrays[index] instanceof Int32Array, `The input ${quote(name)}`);
      });
      return sampleOf(values);
    },
  };
}
