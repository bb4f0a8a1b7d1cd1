import type * as tf from "@tensorflow/tfjs-core";
import { type Geometry, geometryOf } from "./geometry.ts";
import { onHeap } from "./wasm-heap.ts";

/** Called for each stretch of values that lies unbroken both in the images and in their matrix of patches. */
type Visit = (inImages: number, inPatches: number, length: number) => void;

/**
 * A convolution is the product of a matrix of patches, one a row, with the filter. Written so, its gradients run on
 * XNNPACK's matrix product: wasm has no kernel for one of them, and a plain loop for the other.
 */
export class Patches {
  readonly #info: Geometry;
  readonly shape: [number, number];

  constructor(x: tf.Tensor, filter: tf.Tensor, stride: number) {
    const info = geometryOf(x, filter.shape, stride);
    this.#info = info;
    this.shape = [info.batchSize * info.outHeight * info.outWidth, filter.size / info.outChannels];
  }

  #walk(visit: Visit): void {
    const { batchSize, inHeight, inWidth, inChannels, outHeight, outWidth, padInfo } = this.#info;
    const { filterHeight, filterWidth, strideHeight, strideWidth } = this.#info;
    for (let image = 0, patch = 0; image < batchSize; image++) {
      for (let row = 0; row < outHeight; row++) {
        const top = row * strideHeight - padInfo.top;
        const bottom = Math.min(inHeight, top + filterHeight);
        for (let column = 0; column < outWidth; column++, patch++) {
          const left = column * strideWidth - padInfo.left;
          const first = Math.max(0, left);
          const length = (Math.min(inWidth, left + filterWidth) - first) * inChannels;
          for (let y = Math.max(0, top); y < bottom; y++) {
            const inPatches = ((patch * filterHeight + y - top) * filterWidth + first - left) * inChannels;
            visit(((image * inHeight + y) * inWidth + first) * inChannels, inPatches, length);
          }
        }
      }
    }
  }

  cut(x: tf.Tensor): tf.Tensor {
    return onHeap(this.shape, [x], (patches, images) => {
      patches.fill(0);
      this.#walk((from, to, length) => {
        for (let index = 0; index < length; index++) patches[to + index] = images[from + index];
      });
    });
  }

  /** The adjoint of `cut`: adds each patch to its place. */
  overlay(matrix: tf.Tensor): tf.Tensor {
    return onHeap(this.#info.inShape, [matrix], (images, patches) => {
      images.fill(0);
      this.#walk((to, from, length) => {
        for (let index = 0; index < length; index++) images[to + index] += patches[from + index];
      });
    });
  }
}
