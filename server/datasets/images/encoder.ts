import { UserError } from "../../../schema/errors.ts";
import type { Sample } from "../dataset.ts";
import type { Encoder } from "../source.ts";
import { meanRow, range, thin, valueCount } from "../values.ts";
import { gridOf, type ImageSize, patchesOf } from "./patches.ts";
import { type BlackAndWhite, imageView, levelsOf } from "./view.ts";

type Pixels = Uint8Array | Float32Array;

export interface ImageContent {
  kind: "image";
  size: ImageSize;
  levels: BlackAndWhite;
  /** Whether the pixels are the own values of 16-bit or floating-point files. */
  deep?: boolean;
  /** Of each channel, over the training images. */
  means: number[];
  deviations: number[];
  meanImage: number[];
  /** Images × height × width × channels, as they were read. */
  arrays: [Pixels];
}

const MOMENT_IMAGES = 5000;

export function fitImages(pixels: Pixels, size: ImageSize, train: Int32Array): ImageContent {
  const { height, width, channels } = size;
  const length = height * width * channels;
  const meanImage = [...meanRow(pixels, train, length)];
  const means = Array<number>(channels).fill(0);
  for (const [entry, mean] of meanImage.entries()) means[entry % channels] += mean / (height * width);

  // A scale needs no more than a few million pixels.
  const sampled = thin(train, MOMENT_IMAGES);
  const deviations = means.map((mean, channel) => {
    let squares = 0;
    for (const row of sampled) {
      for (let at = row * length + channel; at < (row + 1) * length; at += channels)
        squares += (pixels[at] - mean) ** 2;
    }
    return Math.sqrt(squares / (sampled.length * height * width)) || 1;
  });
  return { kind: "image", size, levels: levelsOf(pixels), means, deviations, meanImage, arrays: [pixels] };
}

export function imageEncoder(content: ImageContent): Encoder {
  const { size, levels, means, deviations, meanImage } = content;
  const [pixels] = content.arrays;
  const shape = [size.height, size.width, size.channels];
  const length = valueCount(shape);
  const units = patchesOf(size, "last");

  function standardise(images: Pixels, rows: ArrayLike<number>): Float32Array {
    const { channels } = size;
    const values = new Float32Array(rows.length * length);
    for (let index = 0; index < rows.length; index++) {
      for (let channel = 0; channel < channels; channel++) {
        const [from, to, mean, scale] = [rows[index] * length, index * length, means[channel], 1 / deviations[channel]];
        for (let at = channel; at < length; at += channels) values[to + at] = (images[from + at] - mean) * scale;
      }
    }
    return values;
  }
  const sampleOf = (image: Pixels): Sample => ({
    inputs: { x: { shape, values: standardise(image, range(0, 1)) } },
    view: imageView(image, size, levels),
    units,
  });

  return {
    modality: "image",
    shape,
    channels: "last",
    grid: gridOf(size),
    baseline: standardise(Float32Array.from(meanImage), range(0, 1)),
    batch: (rows) => ({ x: { shape: [rows.length, ...shape], values: standardise(pixels, rows) } }),
    sample: (row) => sampleOf(pixels.subarray(row * length, (row + 1) * length)),
    async encode({ image }): Promise<Sample> {
      if (image === undefined) throw new UserError("This run is of images; give the input as `image`.");
      const { decodeUpload } = await import("./decode.ts");
      return sampleOf(await decodeUpload(image, content));
    },
  };
}
