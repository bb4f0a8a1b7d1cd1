import type { InputViews } from "../../../schema/inputs.ts";
import type { Values } from "../values.ts";
import type { ImageSize } from "./patches.ts";

/** The values that are drawn as black and as white. */
export type BlackAndWhite = [number, number];

export function levelsOf(values: Values): BlackAndWhite {
  if (values instanceof Uint8Array) return [0, 255];
  let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (let index = 0; index < values.length; index++) {
    if (values[index] < low) low = values[index];
    if (values[index] > high) high = values[index];
  }
  return [low, high];
}

/** Takes height × width × channels values. Of two channels the first is shown, and of more the first three. */
export function imageView(
  values: Values,
  { height, width, channels }: ImageSize,
  [low, high]: BlackAndWhite,
): InputViews["image"] {
  const shown = channels < 3 ? 1 : 3;
  const bytes = new Uint8ClampedArray(height * width * shown).map(
    (_, index) => (255 * (values[Math.floor(index / shown) * channels + (index % shown)] - low)) / (high - low),
  );
  return { height, width, channels: shown, pixels: Buffer.from(bytes.buffer).toString("base64") };
}
