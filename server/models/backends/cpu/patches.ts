import type * as tf from "@tensorflow/tfjs-core";
import { geometryOf } from "../geometry.ts";
import { expressionOf } from "./backend.ts";
import { apply, type Expression, reshape } from "./expression.ts";

/** A row for each place of a filter of this height and width, which holds the pixels under it. */
export function patchesOf(images: tf.Tensor, [height, width]: number[], stride: number): Expression {
  const [count, , inWidth, channels] = images.shape;
  const { outHeight, outWidth, padInfo } = geometryOf(images, [height, width, channels, 1], stride);
  const { top, left, bottom, right } = padInfo;
  const values = new Int32Array(outHeight * outWidth * height * width);
  for (let row = 0, at = 0; row < outHeight; row++) {
    for (let column = 0; column < outWidth; column++) {
      for (let y = row * stride; y < row * stride + height; y++) {
        for (let x = column * stride; x < column * stride + width; x++) values[at++] = y * (left + inWidth + right) + x;
      }
    }
  }
  const padded = apply("Pad", [expressionOf(images), [0, top, left, 0, 0, bottom, right, 0]]);
  const pixels = reshape(padded, [count, -1, channels]);
  const patches = apply("Gather", [pixels, { values, shape: [values.length] }], { axis: 1 });
  return reshape(patches, [-1, height * width * channels]);
}
