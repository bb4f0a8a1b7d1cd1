import { UserError } from "../../../schema/errors.ts";
import { prepareClouds } from "../clouds/encoder.ts";
import { fitImages } from "../images/encoder.ts";
import type { NumberArray } from "../npy.ts";
import type { Content } from "../prepared.ts";
import type { Reading, Rows, Source } from "../source.ts";
import type { Column } from "../tables/column.ts";
import { tableSource } from "../tables/source.ts";
import { fitSentences } from "../text/encoder.ts";
import { hasInfinity, keepRows, transposeInto, transposeRows, valueCount } from "../values.ts";
import { type Annotations, featureNamesOf, modelValues, vocabularyOf } from "./ready.ts";
import { imageLayout, isCloud } from "./shapes.ts";

/** Arrays for a built-in model are prepared like any other images, sentences, clouds or table. */
export function rawSource(
  x: NumberArray,
  annotations: Annotations,
  labels: Column,
  reading: Reading,
): Pick<Source, "prepare" | "keys"> {
  const [count, ...shape] = x.shape;
  const size = valueCount(shape);
  const sampleAt = (id: number): NumberArray["values"] => x.values.subarray(id * size, (id + 1) * size);
  const image = imageLayout(shape);
  const preparing = (prepare: (rows: Rows) => Content | Promise<Content>): Pick<Source, "prepare"> => ({
    prepare: async (rows) => prepare(rows),
  });

  if (image) {
    return preparing(({ ids, train }) => {
      const kept = keepRows(x.values, ids, size);
      const pixels = kept instanceof Uint8Array ? kept : (modelValues(kept, false, 'The array "x"') as Float32Array);
      const { channels } = image.size;
      return fitImages(
        image.channels === "first" && channels > 1 ? transposeRows(pixels, channels, size / channels) : pixels,
        image.size,
        train,
      );
    });
  }
  if (isCloud(shape)) {
    const read = async (id: number): Promise<{ points: Float64Array }> => ({ points: new Float64Array(sampleAt(id)) });
    return preparing(({ ids }) => prepareClouds(ids, read, reading));
  }
  if (shape.length === 1 && x.integer && (annotations.vocabulary || annotations.words)) {
    const names = new Map(vocabularyOf(annotations, x.values));
    const wordsOf = (id: number): string[] => {
      const tokens = [...sampleAt(id)];
      return tokens.slice(0, tokens.findLastIndex(Boolean) + 1).map((token) => names.get(token) ?? `#${token}`);
    };
    return preparing(({ ids, train }) => fitSentences([...ids], wordsOf, train, reading.reporter));
  }
  if (shape.length > 3)
    throw new UserError(`No built-in model takes samples of the shape ${shape.join("×")}; give --checkpoints.`);
  if (shape.filter((length) => length > 1).length > 1)
    reading.reporter.note(
      `Samples of the shape ${shape.join("×")} are no square images and no clouds (points×3), so each is one row of a table.`,
    );

  if (hasInfinity(x.values)) throw new UserError('The array "x" holds an infinite value; save NaN for a missing one.');
  const values = transposeInto(new Float64Array(x.values.length), x.values, count, size);
  const columns = featureNamesOf(annotations, size).map(
    (name, index): Column => ({ kind: "number", name, values: values.subarray(index * count, (index + 1) * count) }),
  );
  const target = columns.some(({ name }) => name === labels.name) ? `${labels.name} (target)` : labels.name;
  const options = { ...reading.options, target };
  const { prepare, keys } = tableSource(
    { columns: [...columns, { ...labels, name: target }] },
    { ...reading, options },
    {},
  );
  return { prepare, keys };
}
