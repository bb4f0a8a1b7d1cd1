import type * as tf from "@tensorflow/tfjs-core";
import { FILTER, INPUT, OUTPUT, overTiles, PRODUCTS } from "../../onnx/winograd-matrices.ts";
import { expressionOf } from "./backend.ts";
import { apply, type Data, type Expression, reshape, transpose } from "./expression.ts";

type Tensor = tf.Tensor;

/** Each takes one square tile to its products. */
const [FROM_INPUT, FROM_FILTER, FROM_OUTPUT] = [INPUT, FILTER, OUTPUT].map((matrix): Data => {
  const side = matrix[0].length;
  return { values: Float32Array.from(overTiles(matrix, [side, side], [1, 1], 0)), shape: [PRODUCTS, side * side] };
});

/** Squares two pixels apart that cover an image, as the index of a pixel for each place in a square and each square. */
function squaresOf([height, width]: number[], side: number): Int32Array {
  const [margin, squares] = [side / 2 - 1, (height * width) / 4];
  return new Int32Array(side * side * squares).map((_, at) => {
    const [place, square] = [Math.floor(at / squares), at % squares];
    const row = 2 * Math.floor(square / (width / 2)) + Math.floor(place / side) - margin;
    const column = 2 * (square % (width / 2)) + (place % side) - margin;
    return row < 0 || row >= height || column < 0 || column >= width ? height * width : row * width + column;
  });
}

/** products × (tiles · batch) × channels */
function transformed(images: Tensor, matrix: Data): Expression {
  const [count, height, width, channels] = images.shape;
  const places = matrix.shape[1];
  const pixels = transpose(reshape(expressionOf(images), [count, height * width, channels]), [1, 0, 2]);
  // A last pixel of zeros stands for all that lie outside.
  const padded = apply("Pad", [pixels, [0, 0, 0, 1, 0, 0]]);
  const values = squaresOf([height, width], Math.sqrt(places));
  const tiles = apply("Gather", [padded, { values, shape: [values.length] }]);
  return reshape(apply("Gemm", [matrix, reshape(tiles, [places, -1])]), [PRODUCTS, -1, channels]);
}

function fromProducts(products: Expression, matrix: Data): Expression {
  return apply("Gemm", [matrix, reshape(products, [PRODUCTS, -1])], { transA: 1 });
}

/** Whether a convolution can go by tiles of 2×2 outputs, which take 16 products in place of 36. */
export function canTile(x: Tensor, filter: Tensor, stride: number): boolean {
  return stride === 1 && [0, 1].every((axis) => filter.shape[axis] === 3 && x.shape[axis + 1] % 2 === 0);
}

export function convolveByTiles(x: Tensor, filter: Tensor): Expression {
  const [[count, height, width], [, , inputs, outputs]] = [x.shape, filter.shape];
  const filters = apply("Gemm", [FROM_FILTER, reshape(expressionOf(filter), [9, -1])]);
  const products = apply("MatMul", [transformed(x, FROM_INPUT), reshape(filters, [PRODUCTS, inputs, outputs])]);
  const tiles = reshape(fromProducts(products, FROM_OUTPUT), [2, 2, height / 2, width / 2, count, outputs]);
  return reshape(transpose(tiles, [4, 2, 0, 3, 1, 5]), [count, height, width, outputs]);
}

export function filterGradientByTiles(dy: Tensor, x: Tensor, filter: Tensor): Expression {
  const products = apply("MatMul", [transpose(transformed(x, FROM_INPUT), [0, 2, 1]), transformed(dy, FROM_OUTPUT)]);
  return reshape(fromProducts(products, FROM_FILTER), filter.shape);
}
