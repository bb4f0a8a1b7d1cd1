import { readFileSync } from "node:fs";
import pLimit from "p-limit";
import sharp, { type Metadata } from "sharp";
import { readingAs } from "../files/bytes.ts";
import type { SampleReader } from "../files/samples.ts";
import { checkBytes, thin } from "../values.ts";
import { DECODING, decodeDeepGrey, decodeImage, isDeepGrey } from "./decode.ts";
import { fitImages } from "./encoder.ts";

const LARGEST_OWN_SIDE = 64;
const MEASURED_IMAGES = 25;
const DECODED_AT_ONCE = 8;

// No image is decoded twice, and keeping the cache takes as long as decoding a small one.
sharp.cache(false);

/** One channel of red, green and blue pixels, unless they differ. */
function asGrey(rgb: Uint8Array | Float32Array): Uint8Array | undefined {
  const grey = new Uint8Array(rgb.length / 3);
  for (let pixel = 0, at = 0; at < rgb.length; at += 3) {
    if (rgb[at] !== rgb[at + 1] || rgb[at] !== rgb[at + 2]) return undefined;
    grey[pixel++] = rgb[at];
  }
  return grey;
}

export const readImages: SampleReader = async (files, { ids, train }, { options, reporter }) => {
  const limit = pLimit(DECODED_AT_ONCE);
  const readEach = <Result>(
    some: Int32Array,
    read: (image: Buffer, row: number) => Promise<Result>,
  ): Promise<Result[]> =>
    limit
      .map(some, (id, row) => readingAs(files[id].path, "an image", () => read(readFileSync(files[id].path), row)))
      .finally(limit.clearQueue);
  const headersOf = (some: Int32Array): Promise<Metadata[]> =>
    readEach(some, (image) => sharp(image, DECODING).metadata());

  const headers = (await headersOf(thin(ids, MEASURED_IMAGES))).sort((a, b) => a.width * a.height - b.width * b.height);
  const own = headers[headers.length >> 1].autoOrient;
  const deep = headers.every(isDeepGrey) && (await headersOf(ids)).every(isDeepGrey);
  const side = options.imageSize ?? (Math.max(own.height, own.width) > LARGEST_OWN_SIDE ? LARGEST_OWN_SIDE : undefined);
  const size = { height: side ?? own.height, width: side ?? own.width, channels: deep ? 1 : 3 };
  const length = size.height * size.width * size.channels;
  const Pixels = deep ? Float32Array : Uint8Array;
  checkBytes(ids.length * length * Pixels.BYTES_PER_ELEMENT, "The images", "lower --image-size or --limit");

  const pixels = new Pixels(ids.length * length);
  let done = 0;
  await readEach(ids, async (image, row) => {
    pixels.set(await (deep ? decodeDeepGrey : decodeImage)(image, size), row * length);
    if (++done % 100 === 0 || done === ids.length) reporter.progress({ stage: "reading", done, total: ids.length });
  });
  const grey = deep ? pixels : asGrey(pixels);
  reporter.note(`Images are read in ${grey ? "grey" : "colour"} at ${size.width}×${size.height} pixels.`);
  const content = fitImages(grey ?? pixels, { ...size, channels: grey ? 1 : 3 }, train);
  return deep ? { ...content, deep } : content;
};
