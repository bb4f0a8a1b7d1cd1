import sharp, { type Metadata } from "sharp";
import { messageOf, UserError } from "../../../schema/errors.ts";
import { firstNonFinite } from "../values.ts";
import type { ImageContent } from "./encoder.ts";
import type { ImageSize } from "./patches.ts";

const MAX_UPLOAD_PIXELS = 64e6;
const UPLOAD_FORMATS = ["png", "jpeg", "webp"];

/** Cameras and scrapers leave stray bytes in JPEGs, which draw a warning and do no harm. */
export const DECODING = { autoOrient: true, failOn: "error" } as const;

/** Scans and micrographs come as 16 bits or floats, and often use too little of that range to survive as bytes. */
export const isDeepGrey = ({ channels, depth }: Metadata): boolean => channels === 1 && depth !== "uchar";

/** Upright, on white, scaled to cover the size and cropped to its middle, as height × width × channels bytes. */
export async function decodeImage(image: Buffer, { height, width, channels }: ImageSize): Promise<Buffer> {
  const rgb = await sharp(image, DECODING)
    .flatten({ background: "white" })
    .resize(width, height)
    .toColourspace("srgb")
    .raw()
    .toBuffer();
  if (channels === 3) return rgb;
  return sharp(rgb, { raw: { height, width, channels: 3 } })
    .greyscale()
    .raw()
    .toBuffer();
}

/** Like `decodeImage`, but the values stay as they are. */
export async function decodeDeepGrey(image: Buffer, { height, width }: ImageSize): Promise<Float32Array> {
  const opened = sharp(image, { ...DECODING, ignoreIcc: true });
  const { space } = await opened.metadata();
  const bytes = await opened.resize(width, height).toColourspace(space).raw({ depth: "float" }).toBuffer();
  const values = new Float32Array(bytes.buffer, bytes.byteOffset, height * width);
  if (firstNonFinite(values) >= 0) throw new Error("a pixel is not a finite number");
  return values;
}

/** Decodes the base64 of an image that was given to `explain`, into the range of the run's own. */
export async function decodeUpload(
  base64: string,
  { size, levels: [low, high], deep }: ImageContent,
): Promise<Float32Array> {
  if (size.channels !== 1 && size.channels !== 3) {
    throw new UserError(`This run's images have ${size.channels} channels, which no image file has; explain a row.`);
  }
  const bytes = Buffer.from(base64.replace(/^data:[^,]*,/, ""), "base64");
  try {
    const header = await sharp(bytes, { limitInputPixels: MAX_UPLOAD_PIXELS }).metadata();
    if (!UPLOAD_FORMATS.includes(header.format)) throw new Error(`it is ${header.format}`);
    if (deep && isDeepGrey(header)) return await decodeDeepGrey(bytes, size);
    return Float32Array.from(await decodeImage(bytes, size), (byte) => low + (byte * (high - low)) / 255);
  } catch (error) {
    throw new UserError(
      `The image cannot be read (${messageOf(error)}); give a PNG, JPEG or WebP of at most 64 megapixels.`,
    );
  }
}
