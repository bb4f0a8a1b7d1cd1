import type { Inputs } from "../dataset.ts";

/** Which of a sample's tokens are words: those that an attention mask lets through, or all but the trailing zeros. */
export function wordFlags(sample: Inputs): boolean[] {
  const [[, { values }], ...others] = Object.entries(sample);
  const mask = others.find(
    ([name, array]) => /^(attention_|input_)?mask$/.test(name) && array.values.length === values.length,
  );
  const end = values.findLastIndex((token) => token !== 0) + 1;
  return Array.from(values, (_, at) => (mask ? mask[1].values[at] !== 0 : at < end));
}
