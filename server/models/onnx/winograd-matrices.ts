// Winograd's F(2, 3) gives two outputs of a three-tap filter from four products. Larger tiles save more, but round worse.
export const INPUT = [
  [1, 0, -1, 0],
  [0, 1, 1, 0],
  [0, -1, 1, 0],
  [0, 1, 0, -1],
];
export const FILTER = [
  [1, 0, 0],
  [0.5, 0.5, 0.5],
  [0.5, -0.5, 0.5],
  [0, 0, 1],
];
export const OUTPUT = [
  [1, 0],
  [1, 1],
  [1, -1],
  [0, -1],
];
export const PRODUCTS = 16;

/** Applies `matrix` along both axes of each tile of a map, as rows by product and tile, and columns by position. */
export function overTiles(
  matrix: number[][],
  [height, width]: number[],
  [down, across]: number[],
  padding: number,
): number[] {
  const values: number[] = [];
  for (const vertical of matrix) {
    for (const horizontal of matrix) {
      for (let tile = 0; tile < down * across; tile++) {
        const [top, left] = [Math.floor(tile / across), tile % across].map((index) => 2 * index - padding);
        for (let at = 0; at < height * width; at++) {
          values.push((vertical[Math.floor(at / width) - top] ?? 0) * (horizontal[(at % width) - left] ?? 0));
        }
      }
    }
  }
  return values;
}
