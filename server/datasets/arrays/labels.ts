import { UserError } from "../../../schema/errors.ts";
import type { NumberArray, TextArray } from "../npy.ts";
import { type Column, textColumn } from "../tables/column.ts";
import { hasInfinity } from "../values.ts";
import { quote } from "../wording.ts";

/** One label for each sample, from numbers, from names or from rows with a single 1. */
export function labelsOf(array: NumberArray | TextArray, file: string, classes?: string[]): Column {
  const name = "y";
  const [count = 1] = array.shape;
  if ("texts" in array && array.texts.length === count) {
    if (!classes) return textColumn(name, array.texts);
    const unknown = array.texts.find((text) => !classes.includes(text));
    if (unknown !== undefined)
      throw new UserError(`The label ${quote(unknown)} of ${file} is not among its class_names.`);
    return { kind: "number", name, values: Float64Array.from(array.texts, (text) => classes.indexOf(text)) };
  }
  const refusal = new UserError(
    `The labels of ${file} have the shape ${array.shape.join("×")}; save one class or number for each sample.`,
  );
  if ("texts" in array) throw refusal;
  if (hasInfinity(array.values)) throw new UserError(`A label of ${file} is infinite; save NaN for a missing one.`);
  if (array.values.length === count) return { kind: "number", name, values: new Float64Array(array.values) };
  const width = array.values.length / count;
  const values = new Float64Array(count).map((_, row) => {
    const flags = array.values.subarray(row * width, (row + 1) * width);
    const hot = flags.indexOf(1);
    if (hot < 0 || flags.some((flag, index) => flag !== 0 && index !== hot)) throw refusal;
    return hot;
  });
  return { kind: "number", name, values };
}
