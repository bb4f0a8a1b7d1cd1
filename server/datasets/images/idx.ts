import { existsSync, lstatSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { UserError } from "../../../schema/errors.ts";
import { fileName, readBytes } from "../files/bytes.ts";
import type { SplitFiles } from "../files/split.ts";
import type { Source } from "../source.ts";
import { asText } from "../tables/column.ts";
import { valueCount } from "../values.ts";
import { type ImageBatch, readBatches } from "./batches.ts";

const UNSIGNED_BYTES = 0x800;

async function readIdxFile(path: string, rank: number): Promise<{ shape: number[]; values: Uint8Array }> {
  const bytes = await readBytes(path);
  const start = 4 * (rank + 1);
  if (bytes.length >= start && bytes.readUInt32BE(0) === UNSIGNED_BYTES + rank) {
    const shape = Array.from({ length: rank }, (_, axis) => bytes.readUInt32BE(4 * (axis + 1)));
    const values = new Uint8Array(bytes.buffer, bytes.byteOffset + start, bytes.length - start);
    if (values.length === valueCount(shape)) return { shape, values };
  }
  throw new UserError(`${fileName(path)} is not a whole IDX file of bytes; fetch it again.`);
}

async function readPair(path: string): Promise<ImageBatch> {
  const name = basename(path).replace("images", "labels").replace("idx3", "idx1");
  const labelPath = join(dirname(path), name);
  if (!existsSync(labelPath) || !lstatSync(labelPath).isFile()) {
    throw new UserError(`${fileName(path)} has no labels; put ${fileName(name)} beside it.`);
  }
  const [images, labels] = await Promise.all([readIdxFile(path, 3), readIdxFile(labelPath, 1)]);
  const [count, height, width] = images.shape;
  if (count !== labels.values.length) {
    throw new UserError(
      `${fileName(path)} has ${count} images, but ${fileName(name)} has ${labels.values.length} labels.`,
    );
  }
  return { size: { height, width, channels: 1 }, pixels: images.values, labels: labels.values };
}

export async function readIdx({ train, test }: SplitFiles): Promise<Source> {
  // Some loaders leave each file both packed and unpacked.
  const once = (files: typeof train): typeof train =>
    files.filter(({ path }) => !files.some((other) => `${other.path}.gz` === path));
  const source = await readBatches({ train: once(train), test: once(test) }, readPair);
  return { ...source, labels: asText(source.labels) };
}
