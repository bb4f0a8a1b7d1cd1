import { UserError } from "../../../schema/errors.ts";
import type { ModelInput } from "../dataset.ts";
import type { SplitFiles } from "../files/split.ts";
import type { NumberArray } from "../npy.ts";
import type { Reading, Source } from "../source.ts";
import { stack } from "../tables/column.ts";
import { concatenate, valueCount } from "../values.ts";
import { quote } from "../wording.ts";
import { labelsOf } from "./labels.ts";
import { type Bundle, INPUTS, LABELS, readNpz } from "./npz.ts";
import { rawSource } from "./raw.ts";
import { type Annotations, readyContent } from "./ready.ts";
import { shapeFor } from "./shapes.ts";

/** One input of all bundles, as samples × its shape. */
function stackInput(bundles: Bundle[], counts: number[], names: string[], input?: ModelInput): NumberArray {
  const parts = bundles.map(({ file, require }, index) => {
    const array = require(names);
    const what = `The array ${quote(names[0])} of ${file}`;
    if ("texts" in array) throw new UserError(`${what} holds text; save numbers or token ids.`);
    if (array.shape[0] !== counts[index]) {
      throw new UserError(
        `${what} has ${array.shape[0] ?? "no"} rows, but there are ${counts[index]} labels; give one for each.`,
      );
    }
    return { ...array, file, shape: input ? shapeFor(input, array.shape.slice(1), file) : array.shape.slice(1) };
  });
  const [{ shape, integer, values }] = parts;
  const odd = parts.find((part) => String(part.shape) !== String(shape));
  if (odd)
    throw new UserError(
      `The samples of ${odd.file} have the shape ${odd.shape.join("×")}, but the others ${shape.join("×")}.`,
    );
  const alike = parts.every((part) => part.values.constructor === values.constructor);
  const all = concatenate(parts.map((part) => (alike ? part.values : new Float64Array(part.values))));
  return { shape: [all.length / valueCount(shape), ...shape], values: all, integer };
}

function textsOf(bundle: Bundle, names: string[]): { shape: number[]; texts: string[] } | undefined {
  const array = bundle.find(names);
  return array && ("texts" in array ? array : { shape: array.shape, texts: Array.from(array.values, String) });
}

function annotationsOf(bundles: Bundle[]): Annotations {
  const [first] = bundles;
  const tokens = textsOf(first, ["tokens", "vocabulary", "vocab"]);
  const baseline = first.find(["baseline"]);
  if (baseline && "texts" in baseline) throw new UserError(`The baseline of ${first.file} holds text; save numbers.`);
  const byPosition = tokens?.shape.length === 2;
  return {
    featureNames: textsOf(first, ["feature_names"])?.texts,
    vocabulary: byPosition ? undefined : tokens?.texts,
    words: byPosition ? bundles.flatMap((bundle) => textsOf(bundle, ["tokens"])?.texts ?? []) : undefined,
    baseline: baseline?.values,
  };
}

export async function readArrays({ train, test }: SplitFiles, reading: Reading): Promise<Source> {
  const trained: Bundle[] = [];
  const heldOut: Bundle[] = [];
  for (const { path } of train) {
    const [own, half] = await readNpz(path);
    trained.push(own);
    if (half && test.length === 0) heldOut.push(half);
  }
  for (const { path } of test) heldOut.push(...(await readNpz(path)).slice(-1));
  const bundles = [...trained, ...heldOut];

  const { inputs, options } = reading;
  const classes = textsOf(bundles[0], ["class_names", "classes", "target_names"])?.texts;
  const labelNames = options.target ? [options.target] : LABELS;
  const parts = bundles.map(({ file, require }) => labelsOf(require(labelNames), file, classes));
  const counts = parts.map(({ values }) => values.length);
  if (counts.includes(0)) throw new UserError(`${bundles[counts.indexOf(0)].file} has no samples.`);
  const testFrom = heldOut.length > 0 ? counts.slice(0, trained.length).reduce((sum, count) => sum + count) : undefined;
  const labelled = { labels: stack(parts), classes, testFrom };
  const annotations = annotationsOf(bundles);

  if (!inputs)
    return { ...labelled, ...rawSource(stackInput(bundles, counts, INPUTS), annotations, labelled.labels, reading) };
  const arrays = inputs.map((input, index) =>
    stackInput(bundles, counts, index === 0 ? [input.name, ...INPUTS] : [input.name], input),
  );
  return { ...labelled, prepare: async (rows) => readyContent(inputs, arrays, annotations, rows, bundles[0].file) };
}
