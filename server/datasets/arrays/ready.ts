import { UserError } from "../../../schema/errors.ts";
import type { ModelInput } from "../dataset.ts";
import { levelsOf } from "../images/view.ts";
import type { NumberArray } from "../npy.ts";
import type { Rows } from "../source.ts";
import { uniqueNames } from "../tables/names.ts";
import { keepRows, meanRow, type Values, valueCount } from "../values.ts";
import { quote } from "../wording.ts";
import type { ArrayContent } from "./encoder.ts";

/** The optional arrays of an .npz file. */
export interface Annotations {
  featureNames?: string[];
  /** The text of each token id. */
  vocabulary?: string[];
  /** The text of each position of each sample. */
  words?: string[];
  baseline?: Values;
}

/** As a model takes them. Throws where that would change a value. */
export function modelValues(values: Values, integer: boolean, what: string): Float32Array | Int32Array {
  const Type = integer ? Int32Array : Float32Array;
  const converted = values instanceof Type ? (values as Float32Array | Int32Array) : new Type(values);
  for (let index = 0; index < values.length; index++) {
    if (integer ? converted[index] !== values[index] : !Number.isFinite(converted[index])) {
      throw new UserError(
        `${what} holds ${values[index]}, but the model takes ${integer ? "32-bit integers" : "finite numbers"}.`,
      );
    }
  }
  return converted;
}

export function featureNamesOf({ featureNames }: Annotations, count: number): string[] {
  if (featureNames && featureNames.length !== count) {
    throw new UserError(`There are ${featureNames.length} feature_names, but each sample has ${count} values.`);
  }
  return uniqueNames(featureNames ?? Array(count).fill(""));
}

/** Token ids' names, learnt from the words that stand at their positions. */
export function vocabularyOf({ vocabulary = [], words }: Annotations, tokens: Values): [number, string][] {
  if (!words) return [...vocabulary.entries()];
  if (words.length !== tokens.length)
    throw new UserError("The tokens must be a vocabulary, or a word for each token id of each sample.");
  const names = new Map<number, string>();
  for (const [index, word] of words.entries()) {
    // Several words share the id of an unknown one.
    names.set(tokens[index], (names.get(tokens[index]) ?? word) === word ? word : "[UNK]");
  }
  return [...names];
}

function baselineOf({ baseline }: Annotations, size: number): Float32Array | undefined {
  if (baseline && baseline.length !== size && baseline.length !== 1) {
    throw new UserError(
      `The baseline has ${baseline.length} values, but a sample has ${size}; save one sample or one number.`,
    );
  }
  return (
    baseline &&
    (modelValues(
      new Float64Array(size).map((_, index) => baseline[index % baseline.length]),
      false,
      "The baseline",
    ) as Float32Array)
  );
}

/** The inputs of a model that was trained elsewhere, unchanged. */
export function readyContent(
  wanted: ModelInput[],
  given: NumberArray[],
  annotations: Annotations,
  { ids, train }: Rows,
  file: string,
): ArrayContent {
  const inputs = wanted.map(({ name }, index) => ({ name, shape: given[index].shape.slice(1) }));
  const arrays = wanted.map(({ name, integer }, index) =>
    modelValues(
      keepRows(given[index].values, ids, valueCount(inputs[index].shape)),
      integer,
      `The input ${quote(name)} in ${file}`,
    ),
  );
  const [{ shape }] = inputs;
  const size = valueCount(shape);
  const content = { kind: "array" as const, inputs, arrays, levels: levelsOf(arrays[0]) };
  if (wanted[0].integer && shape.length === 1)
    return { ...content, tokens: vocabularyOf(annotations, given[0].values) };
  const baseline = [...(baselineOf(annotations, size) ?? meanRow(arrays[0], train, size))];
  return { ...content, baseline, featureNames: shape.length === 1 ? featureNamesOf(annotations, size) : undefined };
}
